package io.headrace.jira.servicedesk;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.ingest.IngestionRecord;
import io.headrace.jira.SteppedConnect;
import io.headrace.jira.SteppedTask;
import io.headrace.jira.client.InProcessSite;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.Quirk;
import io.headrace.simulator.jira.Slas;
import io.headrace.testkit.DeliveryMode;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SlasTest {
    private static final long ISSUE = 10_000;

    private SteppedConnect connect;
    private Slas slas;
    private String resolution;

    private void load(Deployment deployment, int issues, String... settings) {
        connect = new SteppedConnect(
                new InProcessSite(JiraSimulator.builder(deployment).issues(issues)), "streams", "issue_slas");
        connect.set(settings).start(1).run();
        slas = connect.jira().slas();
        resolution = slas.define("Time to resolution");
    }

    /** Polls and does nothing else, so that no look back can find a breach. */
    private List<IngestionRecord> after(Duration time) {
        connect.site.clock.advance(time);
        return connect.poll();
    }

    private void settle() {
        after(ofSeconds(30));
        after(ofSeconds(30));
    }

    private static List<Object> column(String name, List<IngestionRecord> records) {
        return records.stream()
                .map(record -> ((Struct) record.value()).get(name))
                .toList();
    }

    @ParameterizedTest
    @CsvSource({"CLOUD,true", "DATA_CENTER,false"})
    void eachCycleIsARowAndItsClocksSendNothing(Deployment deployment, boolean quirks) {
        load(deployment, 1);
        connect.jira()
                .behaviour()
                .set(Quirk.PAUSED_SLA_HAS_BREACH_TIME, quirks)
                .set(Quirk.SLA_TIMES_HAVE_EPOCH_MILLIS, quirks);
        Instant start = connect.site.clock.instant().truncatedTo(ChronoUnit.MILLIS);
        slas.start(ISSUE, resolution, ofHours(4));
        after(ofMinutes(10));
        slas.stop(ISSUE, resolution);
        slas.start(ISSUE, resolution, ofHours(1));
        slas.pause(ISSUE, resolution);
        settle();

        assertThat(connect.compacted("issue_slas").values())
                .map(row -> Stream.of(
                                "cycle",
                                "name",
                                "ongoing",
                                "paused",
                                "breached",
                                "breachDate",
                                "goalMillis",
                                "elapsedMillis")
                        .map(row::get)
                        .toList())
                .containsExactlyInAnyOrder(
                        Arrays.asList(
                                0L,
                                "Time to resolution",
                                false,
                                false,
                                false,
                                Date.from(start.plus(ofHours(4))),
                                14_400_000L,
                                600_000L),
                        Arrays.asList(1L, "Time to resolution", true, true, false, null, 3_600_000L, null));
        assertThat(connect.runAfter(ofDays(8))).isEmpty();

        slas.resume(ISSUE, resolution);
        assertThat(column("paused", after(ofMinutes(59)))).containsExactly(false);
        assertThat(column("breached", after(ofSeconds(70)))).containsExactly(true);
        assertThat(connect.runAfter(ofDays(8))).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aBreachCostsOneReadAndNoneBefore(Deployment deployment) {
        load(deployment, 1);
        slas.start(ISSUE, resolution, ofHours(1));
        settle();
        List<String> asked = new ArrayList<>();
        connect.jira().beforeRequest(request -> asked.add(request.path()));
        Supplier<List<IngestionRecord>> step = () -> connect.sentBy(SteppedTask::deadlines);

        connect.site.clock.advance(ofMinutes(58));
        assertThat(step.get()).isEmpty();
        assertThat(asked).isEmpty();

        connect.site.clock.advance(ofSeconds(70));
        assertThat(column("breached", step.get())).containsExactly(true);
        connect.site.clock.advance(ofHours(1));
        assertThat(step.get()).isEmpty();
        assertThat(asked).filteredOn(path -> !path.endsWith("/field")).hasSize(1);
    }

    @ParameterizedTest
    @EnumSource
    void deadlinesOutlastDowntimeAndAnotherTaskCount(DeliveryMode mode) {
        load(Deployment.DATA_CENTER, 100);
        connect.mode(mode).start(2);
        LongStream.range(0, 100).forEach(n -> slas.start(ISSUE + n, resolution, ofHours(n % 2 == 0 ? 1 : 3)));
        settle();
        connect.runAfter(ofMinutes(20));

        connect.start(3).site.clock.advance(ofHours(1));
        assertThat(column("breached", connect.poll())).hasSize(50).containsOnly(true);
        connect.start(1).poll();
        assertThat(column("breached", after(ofHours(2)))).hasSize(50).containsOnly(true);
    }

    @Test
    void aBreachDoesNotWaitForAnOffsetFlushAndOutlastsACrashBeforeOne() {
        load(Deployment.CLOUD, 1);
        connect.mode(DeliveryMode.AT_LEAST_ONCE).start(1);
        slas.start(ISSUE, resolution, ofHours(1));
        settle();
        connect.tasks.forEach(SteppedTask::commit);

        connect.site.clock.advance(ofHours(1));
        assertThat(column("breached", connect.worker.sentBy(() -> connect.tasks.forEach(SteppedTask::deadlines))))
                .containsExactly(true);

        connect.crashBeforeFlush();
        slas.changeGoal(ISSUE, resolution, ofHours(9), false);
        assertThat(column("breached", connect.start(1).poll())).containsExactly(false);
    }

    @Test
    void aRunningClockSendsNothingInAnyStream() {
        load(Deployment.CLOUD, 1, "streams", "issue*", "custom.fields", "*");
        slas.start(ISSUE, resolution, ofDays(30));
        connect.runAfter(ofDays(8));

        assertThat(connect.runAfter(ofDays(8))).isEmpty();
        assertThat(connect.compacted("issue_field_periods").keySet())
                .isNotEmpty()
                .noneMatch(key -> key.toString().contains(resolution));
        assertThat(connect.compacted("issue_field_values").keySet())
                .anyMatch(key -> key.toString().contains(resolution));
    }

    @Test
    void aDeadlineThatMovesIsFollowed() {
        load(Deployment.CLOUD, 2);
        slas.start(ISSUE, resolution, ofHours(1));
        slas.start(ISSUE + 1, resolution, ofHours(9));
        settle();
        slas.changeGoal(ISSUE, resolution, ofHours(3), false);
        slas.changeGoal(ISSUE + 1, resolution, ofHours(2), true);
        settle();

        assertThat(column("breached", after(ofHours(1)))).containsExactly(false);
        assertThat(column("issueId", after(ofHours(1)))).containsExactly(ISSUE + 1);
        assertThat(column("issueId", after(ofHours(1)))).containsExactly(ISSUE);
        assertThat(connect.compacted("issue_slas").values()).hasSize(2).allMatch(row -> row.getBoolean("breached"));
    }

    @Test
    void aBreachThatJiraShowsLateIsSentWithinAMinuteOfThat() {
        load(Deployment.CLOUD, 1);
        slas.breachLag(ofMinutes(5));
        slas.start(ISSUE, resolution, ofHours(1));
        settle();
        after(ofMinutes(58));

        for (int halfMinutes = 0; halfMinutes < 12; halfMinutes++) {
            assertThat(after(ofSeconds(30))).isEmpty();
        }
        assertThat(column("breached", after(ofSeconds(30)))).containsExactly(true);
    }

    @Test
    void aBreachThatNeverShowsIsAskedAboutEverLessOften() {
        load(Deployment.CLOUD, 1);
        slas.breachLag(ofDays(30));
        slas.start(ISSUE, resolution, ofMinutes(5));
        settle();
        AtomicInteger reads = new AtomicInteger();
        connect.jira().beforeRequest(request -> reads.addAndGet(request.path().endsWith("bulkfetch") ? 1 : 0));

        for (int halfMinutes = 0; halfMinutes < 2 * 60 * 24; halfMinutes++) {
            connect.site.clock.advance(ofSeconds(30));
            connect.tasks.forEach(SteppedTask::deadlines);
        }
        assertThat(reads.get()).isBetween(20, 50);
    }

    @Test
    void eachOfAnIssuesSlasIsFollowedInTheFlatLayoutToo() {
        load(Deployment.CLOUD, 1, "record.layout", "flat");
        slas.start(ISSUE, resolution, ofHours(2));
        slas.start(ISSUE, slas.define("Time to first response"), ofHours(1));
        settle();

        assertThat(column("goal_millis", after(ofHours(1)))).containsExactly(3_600_000L);
        assertThat(column("goal_millis", after(ofHours(1)))).containsExactly(7_200_000L);
    }
}
