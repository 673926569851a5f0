package io.headrace.jira.catalogue;

import static io.headrace.simulator.jira.Deployment.CLOUD;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.headrace.ingest.Firing;
import io.headrace.ingest.IngestionRecord;
import io.headrace.ingest.IngestionResult;
import io.headrace.ingest.Parameters;
import io.headrace.ingest.Schedule;
import io.headrace.ingest.Trigger;
import io.headrace.ingest.settings.NameFilter;
import io.headrace.jira.client.SiteClock;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.Kind;
import io.headrace.simulator.jira.People;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class CatalogueSettingsTest {
    @Test
    void withoutTrackingARowIsSentOnceAndNeverRemoved() {
        Rig rig = new Rig(CLOUD, "groups, boards")
                .set("stream.groups.track.updates", "false")
                .started();
        rig.jira.objects().delete("groups");
        rig.jira.objects().change("groups");
        rig.jira.objects().change("boards");
        rig.jira.catalogue().add(Kind.GROUPS, "newcomers", 0);

        assertThat(rig.round())
                .extracting(record -> record.topic() + " " + record.headers().get("headrace.op"))
                .containsExactly("groups create", "boards update");
    }

    @Test
    void aStreamAddedLaterSendsOnlyItself() {
        Rig rig = new Rig(CLOUD, "boards").started();

        assertThat(rig.set("streams", "boards, sprints").start(1))
                .extracting(IngestionRecord::topic)
                .containsOnly("sprints");
    }

    @Test
    void aNewShapeSendsEveryRowOnceMore() {
        Rig rig = new Rig(CLOUD, "projects, audit");
        int rows = rig.start(1).size();

        assertThat(rig.set("personal.data", "drop").start(1))
                .hasSize(rows)
                .allMatch(record -> record.headers().containsKey("headrace.snapshot"));
        assertThat(rig.start(1)).isEmpty();
    }

    @Test
    void aResendResumesAfterACrashAndIsServedOnce() {
        Rig rig = new Rig(CLOUD, "users, audit");
        int rows = rig.start(1).size();
        rig.set("resend.id", "again");

        rig.crashAfter(5);
        assertThatThrownBy(() -> rig.start(1)).isInstanceOf(Rig.Crash.class);
        int beforeCrash = rig.sent().size();

        assertThat(beforeCrash).isPositive();
        assertThat(rig.start(2)).hasSize(rows - beforeCrash);
        assertThat(rig.start(1)).isEmpty();
        rig.set("resend.id", "");
        assertThat(rig.start(1)).isEmpty();
    }

    @Test
    void anInitialLoadIsNotRepeatedUntilATriggerAsks() {
        Rig rig = new Rig(CLOUD, "projects, groups");
        rig.set("mode", "initial");
        assertThat(rig.start(2)).isNotEmpty();
        rig.jira.objects().change("projects");
        rig.jira.objects().change("groups");

        assertThat(rig.round()).isEmpty();
        assertThat(rig.start(3)).isEmpty();

        Trigger trigger = new Trigger("now", Parameters.NONE, NameFilter.of(List.of("catalogue", "!Groups")));
        assertThat(rig.fire(new Firing.Triggered(trigger, SiteClock.START)))
                .extracting(IngestionRecord::topic)
                .containsExactly("projects");
    }

    @Test
    void aScheduleReplacesTheIntervalOfTheStreamsThatItSelects() {
        Rig rig = new Rig(CLOUD, "boards, groups, roles, users").set("stream.users.poll.interval", "1h");
        rig.set("schedules", "nightly")
                .set("schedule.nightly.cron", "0 0 2 * * ?")
                .set("schedule.nightly.partitions", "board*");
        Schedule nightly = rig.connect.config().job().schedules().get(0);
        rig.started().assertMirrors("boards");
        rig.jira.objects().change("boards");
        rig.jira.objects().change("groups");

        assertThat(rig.connect.tasks.get(0).task().batches())
                .extracting(job -> job.name() + ": " + job.dataSet())
                .containsExactly("catalogue-1h: users", "catalogue-5m: groups, roles", "catalogue: boards");
        assertThat(rig.round()).extracting(IngestionRecord::topic).containsExactly("groups");
        assertThat(rig.fire(new Firing.Scheduled(nightly, SiteClock.START)))
                .extracting(IngestionRecord::topic)
                .containsExactly("boards");
    }

    @ParameterizedTest
    @CsvSource({"CLOUD, pseudonymize", "CLOUD, drop", "DATA_CENTER, pseudonymize", "DATA_CENTER, drop"})
    void noPersonShowsInAnyRecordEventOrOffset(Deployment deployment, String mode) {
        Rig rig = new Rig(JiraSimulator.builder(deployment).issues(30).markedPeople(), "*");
        assertThat(rig.start(1).toString()).containsIgnoringCase(People.MARK);
        assertThat(rig.offsets.values())
                .map(CatalogueSettingsTest::decoded)
                .anyMatch(text -> text.contains(People.MARK));
        rig.offsets.clear();

        rig.set("personal.data", mode)
                .set("personal.data.key", "0123456789abcdef")
                .start(1);

        for (IngestionResult result : rig.results) {
            assertThat("" + result.records() + result.event() + decoded(result.offset()))
                    .doesNotContainIgnoringCase(People.MARK);
        }
    }

    @ParameterizedTest
    @EnumSource
    void restrictedIssuesAreWithheldFromBoards(Deployment deployment) {
        Rig rig = new Rig(deployment, "epics, board_issues")
                .set("restricted.content", "withhold")
                .started();
        String epic = rig.jira.objects().rows("epics").get(0).key().get(0);

        rig.jira.site().edit(Long.parseLong(epic), edit -> edit.securityLevel(10_000));

        assertThat(rig.round())
                .isEqualTo(rig.tombstones())
                .allMatch(record -> Rig.key(record).contains(epic))
                .extracting(IngestionRecord::topic)
                .contains("epics", "board_issues");
    }

    @Test
    void offsetsOfAnotherFormatAreRefused() {
        Rig rig = new Rig(CLOUD, "groups");
        rig.offsets.put(Map.of("state", "bucket", "stream", "groups", "bucket", "3"), Map.of("version", 99L));

        assertThatThrownBy(() -> rig.start(1)).hasMessageContaining("format 99");
    }

    /** An offset as text, with the keys that it keeps in base64. */
    private static String decoded(Map<String, Object> offset) {
        return Stream.of("rows", "entries", "changes")
                .map(field -> new String(Base64.getDecoder().decode((String) offset.getOrDefault(field, "")), UTF_8))
                .collect(Collectors.joining(" ", offset.toString(), ""));
    }
}
