package io.headrace.jira.history;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.headrace.jira.privacy.Privacy;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class FieldTimelineTest {
    /** Edit n happens at second n + 1, and is of the status or of a custom field of that name. */
    @Property(tries = 200, seed = "1")
    void givesTheValueAfterEachEntryEvenIfTheIssueWasReadBeforeItsHistory(
            @ForAll @Size(max = 8) List<Boolean> ofStatus, @ForAll @IntRange(max = 8) int editsSeen) {
        ArrayNode histories = JsonNodeFactory.instance.arrayNode();
        List<String> values = new ArrayList<>(List.of("First"));
        for (int edit = 0; edit < ofStatus.size(); edit++) {
            String next = "Value " + edit;
            histories
                    .addObject()
                    .put("id", edit)
                    .put("created", Instant.ofEpochSecond(edit + 1L).toString())
                    .putArray("items")
                    .addObject()
                    .put("field", "status")
                    .put("fieldtype", ofStatus.get(edit) ? "jira" : "custom")
                    .put("fromString", ofStatus.get(edit) ? values.get(edit) : "Other")
                    .put("toString", next);
            values.add(ofStatus.get(edit) ? next : values.get(edit));
        }
        int seen = Math.min(editsSeen, ofStatus.size());
        List<Change> changes = History.read(histories, (id, name) -> List.of(), name -> Optional.empty(), Privacy.KEEP);

        FieldTimeline timeline =
                new FieldTimeline(changes, Change::isOfStatus, values.get(seen), Instant.ofEpochSecond(seen));

        assertThat(timeline.after(0)).isEqualTo("First");
        assertThat(History.entries(changes).stream().map(timeline::after))
                .containsExactlyElementsOf(values.subList(1, values.size()));
    }
}
