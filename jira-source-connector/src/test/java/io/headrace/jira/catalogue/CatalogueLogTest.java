package io.headrace.jira.catalogue;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.ingest.IngestionRecord;
import io.headrace.jira.client.SiteClock;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.Kind;
import io.headrace.simulator.jira.Limit;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CatalogueLogTest {
    @ParameterizedTest
    @EnumSource
    void theAuditLogIsAppendedOldestFirstFromItsStart(Deployment deployment) {
        Rig rig = new Rig(deployment, "audit").set("stream.audit.start", "2026-03-01T12:00:00Z");
        rig.jira.behaviour().limit(Limit.LIST_PAGE, 4);
        for (int hour = 0; hour < 24; hour++) {
            audit(rig, "Hour " + hour, Instant.parse("2026-03-01T00:00:00Z").plus(Duration.ofHours(hour)));
        }

        assertThat(summaries(rig.start(1)))
                .isEqualTo(
                        IntStream.range(12, 24).mapToObj(hour -> "Hour " + hour).toList());
    }

    @ParameterizedTest
    @EnumSource
    void anEntryThatShowsLateIsSentAndOneThatExpiresIsNotRemoved(Deployment deployment) {
        Rig rig = new Rig(deployment, "audit");
        long prompt = audit(rig, "Prompt", SiteClock.START);
        rig.start(1);

        audit(rig, "Late", SiteClock.START.minus(Duration.ofMinutes(10)));
        audit(rig, "Tied", SiteClock.START);
        assertThat(summaries(rig.start(1))).containsExactly("Late", "Tied");

        rig.jira.catalogue().remove(Kind.AUDIT, prompt);
        assertThat(rig.round()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void eachDeletedWorklogIsAppendedOnceAcrossPagesAndRestarts(Deployment deployment) {
        Rig rig = new Rig(deployment, "worklog_deleted").started();
        rig.jira.behaviour().limit(Limit.WORKLOG_FEED_PAGE, 3);
        for (int deletion = 0; deletion < 8; deletion++) {
            rig.jira.objects().delete("worklogs");
            rig.clock.advance(Duration.ofSeconds(deletion % 2));
        }
        assertThat(rig.start(1)).as("Jira hides the last minute").isEmpty();

        assertThat(rig.round()).hasSize(8);

        rig.assertMirrors("worklog_deleted");
        assertThat(rig.start(1)).isEmpty();
    }

    @Test
    void anEntryDatedInTheFutureHidesNoOther() {
        Rig rig = new Rig(Deployment.CLOUD, "audit");
        audit(rig, "Ahead", SiteClock.START.plus(Duration.ofHours(3)));
        rig.start(1);

        audit(rig, "On time", SiteClock.START);

        assertThat(summaries(rig.round())).containsExactly("On time");
    }

    private static long audit(Rig rig, String summary, Instant time) {
        return rig.jira.catalogue().add(Kind.AUDIT, summary, 0, "at", time);
    }

    private static List<String> summaries(List<IngestionRecord> records) {
        return records.stream()
                .map(record -> ((Struct) record.value()).getString("summary"))
                .toList();
    }
}
