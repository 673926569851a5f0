package io.headrace.jira;

import static io.headrace.jira.SteppedConnect.loaded;
import static io.headrace.jira.SteppedConnect.summary;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.ingest.IngestionRecord;
import io.headrace.jira.metrics.JiraMetrics;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.Fault;
import io.headrace.simulator.jira.FieldType;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.Kind;
import io.headrace.simulator.jira.Quirk;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LookingBackTest {
    @ParameterizedTest
    @CsvSource({
        "CLOUD, America/Los_Angeles, 9",
        "CLOUD, Asia/Shanghai, -9",
        "DATA_CENTER, America/Los_Angeles, -9",
        "DATA_CENTER, Asia/Shanghai, 9"
    })
    void anEditArrivesAtTheNextPollWhateverTheZoneAndTheWorkersClock(Deployment deployment, ZoneId zone, int error) {
        SteppedConnect connect =
                SteppedConnect.on(JiraSimulator.builder(deployment).issues(5));
        connect.jira().accounts().profileZone(zone);
        connect.workerClockError = ofHours(error);
        connect.run();
        connect.site.clock.advance(ofMinutes(5));

        connect.edit(10_002, issue -> issue.summary("Edited"));

        assertThat(summary(connect.poll())).containsExactly("update 10002");
    }

    @OnBothDeployments
    void anIssueEditedMoreOftenThanWePollArrivesEveryTime(Deployment deployment) {
        SteppedConnect connect = loaded(deployment, 5);
        AtomicInteger edits = new AtomicInteger();
        connect.jira()
                .beforeRequest(request ->
                        connect.jira().site().edit(10_000, issue -> issue.summary("Edit " + edits.incrementAndGet())));

        for (int poll = 0; poll < 10; poll++) {
            connect.site.clock.advance(ofSeconds(15));
            assertThat(summary(connect.poll())).containsExactly("update 10000");
        }
    }

    @OnBothDeployments
    void anUpdateThatSearchShowsHoursLateArrivesAlone(Deployment deployment) {
        SteppedConnect connect = loaded(deployment, 5, "reconcile.interval", "2d");
        connect.jira().site().lagged(ofHours(3), () -> connect.edit(10_000, issue -> issue.summary("Slow")));
        connect.edit(10_001, issue -> issue.summary("Quick"));
        assertThat(summary(connect.runAfter(ofHours(1)))).containsExactly("update 10001");
        connect.runAfter(ofHours(1));

        assertThat(summary(connect.runAfter(ofHours(1)))).containsExactly("update 10000");
    }

    @OnBothDeployments
    void anImportWithOldDatesArrivesAsASnapshot(Deployment deployment) {
        SteppedConnect connect = loaded(deployment, 5);
        Instant longAgo = Instant.parse("2011-01-01T00:00:00Z");
        connect.jira().site().skipIds(5_000_000_000L);
        long id = connect.jira()
                .site()
                .create("ALPHA", issue -> issue.created(longAgo).updated(longAgo));

        assertThat(summary(connect.runAfter(ofHours(1)))).containsExactly("snapshot " + id);
        assertThat(connect.start(2).run()).isEmpty();
    }

    @OnBothDeployments
    void theSecondOfTwoEditsWithOneTimestampArrivesEvenAfterARestart(Deployment deployment) {
        SteppedConnect connect = loaded(deployment, 5);
        connect.jira().site().edit(10_000, issue -> issue.summary("First"));
        connect.poll();
        connect.edit(10_000, issue -> issue.summary("Second").keepUpdated());

        connect.start(1).runAfter(ofHours(2));

        assertThat(connect.issue(10_000).get("summary")).isEqualTo("Second");
    }

    @OnBothDeployments
    void aMovedIssueKeepsItsKafkaKey(Deployment deployment) {
        SteppedConnect connect = loaded(deployment, 5);
        connect.edit(10_000, issue -> issue.move("TO"));

        assertThat(summary(connect.runAfter(ofHours(1)))).containsExactly("update 10000");
        assertThat(connect.issue(10_000).getString("key")).startsWith("TO-");
        assertThat(connect.tasks.get(0).metrics().value(JiraMetrics.KEY_CHANGES_TOTAL, "issues"))
                .isOne();
    }

    @OnBothDeployments
    void anEditedSavedFilterIsFollowedBothWays(Deployment deployment) {
        SteppedConnect connect = loaded(deployment, 200, "jira.filter.id", "10000");
        assertThat(connect.issueIds()).isEqualTo(connect.jira().truth().ids("project = ALPHA"));
        connect.jira().site().saveFilter(10_000, "project = BETA OR project = \"TO\" ORDER BY Rank");

        connect.runAfter(ofMinutes(15));

        assertThat(connect.issueIds()).isEqualTo(connect.jira().truth().ids("project in (BETA, \"TO\")"));
    }

    @OnBothDeployments
    void aRenameReachesEveryIssueWithinTheRefreshIntervalAFewAtATime(Deployment deployment) {
        SteppedConnect connect = loaded(deployment, 320, "refresh.interval", "12h");
        connect.jira().catalogue().rename(Kind.PROJECTS, 10_000, "Renamed");

        List<Integer> sent = IntStream.range(0, 12)
                .mapToObj(
                        hour -> connect.start(1 + hour % 2).runAfter(ofHours(1)).size())
                .toList();

        int all = connect.jira().truth().ids("project = ALPHA").size();
        assertThat(sent.stream().mapToInt(n -> n).sum()).isEqualTo(all);
        assertThat(Collections.max(sent)).isLessThan(all / 2);
    }

    @OnBothDeployments
    void aDateThatReallyWentBackIsFollowed(Deployment deployment) {
        SteppedConnect connect = loaded(deployment, 5);
        Instant earlier = connect.jira().truth().issue(10_000).updated().minus(ofHours(1));
        connect.edit(10_000, issue -> issue.summary("Restored").updated(earlier));

        assertThat(summary(connect.runAfter(ofHours(1)))).containsExactly("update 10000");
    }

    @Test
    void anOlderVersionFromALaggingIndexIsNotSent() {
        SteppedConnect connect = loaded(Deployment.CLOUD, 5);
        connect.jira().behaviour().set(Quirk.BULKFETCH_LAGS, true);
        connect.jira().site().lagged(ofHours(5), () -> connect.edit(10_000, issue -> issue.summary("Newer")));
        // Failing batches make the connector open the issue, and so get ahead of the index.
        connect.jira().faults().add(Fault.status(500).on("bulkfetch").always());
        connect.set("resend.id", "1").start(1).run();
        connect.jira().faults().clear();
        assertThat(connect.issue(10_000).get("summary")).isEqualTo("Newer");

        assertThat(connect.runAfter(ofHours(1))).isEmpty();
    }

    @OnBothDeployments
    void aPollCostsAFewRequestsWhateverTheSitesSize(Deployment deployment) {
        SteppedConnect connect = loaded(deployment, 2000, "streams", "issues,comments,worklogs,issue_changelogs");
        connect.edit(10_000, issue -> issue.addWorklog(3600));
        connect.jira().counters().reset();
        assertThat(connect.run()).map(IngestionRecord::topic).contains("jira.issues", "jira.worklogs");
        assertThat(connect.jira().counters().requests()).isLessThanOrEqualTo(5);

        connect.jira().counters().reset();
        assertThat(connect.runAfter(ofSeconds(15))).isEmpty();
        assertThat(connect.jira().counters().requests()).isLessThanOrEqualTo(3);
    }

    @OnBothDeployments
    void aCustomFieldAddedWhileRunningArrivesWithItsName(Deployment deployment) {
        SteppedConnect connect = loaded(deployment, 5);
        String field = connect.jira().site().addField("Customer", FieldType.TEXT);
        connect.edit(10_000, issue -> issue.field(field, "Acme"));

        assertThat(summary(connect.run())).containsExactly("update 10000");
        assertThat(connect.issue(10_000).<Struct>getArray("fields"))
                .anyMatch(value -> "Customer".equals(value.get("name")) && "Acme".equals(value.get("value")));
    }
}
