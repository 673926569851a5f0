package io.headrace.jira;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.jira.client.InProcessSite;
import io.headrace.jira.client.QuotaReplies;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.Kind;
import io.headrace.simulator.jira.Limit;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the connector costs Jira, in simulated time. {@code -Dheadrace.budget.full=true} runs the full sizes. */
class BudgetTest {
    private static final boolean FULL = Boolean.getBoolean("headrace.budget.full");
    private static final int QUOTA = FULL ? 65_000 : 6_500;
    private static final int ISSUES = FULL ? 100_000 : 1_000;
    private static final int EDITS_AN_HOUR = FULL ? 500 : 50;
    private static final int BULK_EDIT = FULL ? 10_000 : 1_000;

    /** The small site is polled and counted as often as the full one, for a tenth of the quota. */
    private static final int UNSCALED = FULL ? 0 : 2 * 240 * 9 / 10;

    private static final long FIRST_ID = 10_000;

    private final Map<Long, Instant> arrived = new HashMap<>();
    private final QuotaReplies replies = new QuotaReplies();
    private boolean hasCatalogue;
    private long mostInAnHour;

    @Test
    void aLoadedSiteTakesAQuarterOfThePointsAndABulkEditNeverAll() {
        SteppedConnect connect = underOAuth(ISSUES, QUOTA, true, "streams", "*");
        try (SimulatedHours time = running(connect)) {
            SplittableRandom random = new SplittableRandom(1);
            Map<Long, Instant> edited = new HashMap<>();
            time.every(ofHours(1).dividedBy(EDITS_AN_HOUR), () -> {
                long id = FIRST_ID + random.nextInt(ISSUES);
                connect.jira().site().edit(id, issue -> issue.summary("Edit " + random.nextInt()));
                edited.put(id, connect.site.clock.instant());
            });
            List<Long> loading = new ArrayList<>();
            while (!hasCatalogue || connect.events.stream().noneMatch(event -> event.startsWith("load-finished"))) {
                loading.add(pointsOfAnHour(connect, time));
                assertThat(loading).hasSizeLessThan(48);
            }
            List<Long> loaded = Stream.generate(() -> pointsOfAnHour(connect, time))
                    .limit(FULL ? 8 : 2)
                    .toList();
            Instant aMinuteAgo = connect.site.clock.instant().minusSeconds(60);
            edited.values().removeIf(aMinuteAgo::isBefore);
            assertThat(edited)
                    .allSatisfy((id, at) -> assertThat(arrived.get(id)).isAfterOrEqualTo(at));

            Instant bulkEdit = connect.site.clock.instant();
            List<Long> ids =
                    LongStream.range(FIRST_ID, FIRST_ID + BULK_EDIT).boxed().toList();
            ids.forEach(id -> connect.jira().site().edit(id, issue -> issue.labels("bulk")));
            List<Long> bulk = Stream.generate(() -> pointsOfAnHour(connect, time))
                    .limit(3)
                    .toList();

            System.out.printf("Points an hour: loading %s, loaded %s, after the bulk edit %s%n", loading, loaded, bulk);
            assertThat(loaded).allMatch(points -> points <= QUOTA / 4 + UNSCALED);
            assertThat(ids).allMatch(id -> !arrived.get(id).isBefore(bulkEdit));
            assertThat(mostInAnHour).isLessThan(QUOTA);
            assertThat(replies.refused()).isZero();
            assertThat(connect.events).noneMatch(event -> event.contains("interrupted") || event.contains("outage"));
        }
    }

    @Test
    void aLoadOfOverAnHourUsesMostPointsAndLeavesEnoughForEdits() {
        SteppedConnect connect = underOAuth(1_500, 1_500, true, "stall.timeout", "1m");
        try (SimulatedHours time = running(connect)) {
            time.pass(ofMinutes(30));
            assertThat(connect.jira().counters().points()).isGreaterThan(1_500 * 3 / 4);
            assertThat(arrived).hasSizeLessThan(1_500);
            long id = connect.jira().site().create("ALPHA");
            time.pass(ofMinutes(1));
            assertThat(arrived).containsKey(id);

            time.pass(ofHours(3));
            assertThat(arrived).hasSize(1_501);
            assertThat(replies.refused()).isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anEditIsListedAFewTimesAndOneThatShowsLateStillArrives(boolean withHeaders) {
        SteppedConnect connect = underOAuth(300, 65_000, withHeaders);
        try (SimulatedHours time = running(connect)) {
            time.pass(ofMinutes(1));
            long before = connect.jira().counters().points();
            long requests = connect.jira().counters().requests();
            for (long id = FIRST_ID; id < FIRST_ID + 100; id++) {
                connect.jira().site().edit(id, issue -> issue.summary("Edited"));
                time.pass(ofSeconds(7));
            }
            Instant late = connect.site.clock.instant();
            connect.jira()
                    .site()
                    .lagged(ofMinutes(4), () -> connect.jira().site().edit(10_200, issue -> issue.summary("Late")));
            time.pass(ofMinutes(2));
            long perEdit = (connect.jira().counters().points()
                            - before
                            - (connect.jira().counters().requests() - requests))
                    / 100;
            time.pass(ofMinutes(5));

            System.out.printf("Points for an edit, listed and read: %d%n", perEdit);
            assertThat(perEdit).isLessThanOrEqualTo(9);
            assertThat(arrived.get(10_200L)).isBetween(late.plus(ofMinutes(4)), late.plus(ofMinutes(7)));
        }
    }

    @Test
    void aBreachIsReadAtOnceAndRepeatsForLateOnesKeepToTheirAllowance() {
        SteppedConnect connect = underOAuth(20, 2_000, true, "streams", "issue_slas");
        String sla = connect.jira().slas().define("Time to resolution");
        LongStream.range(FIRST_ID, FIRST_ID + 20)
                .forEach(id -> connect.jira().slas().start(id, sla, ofHours(id == FIRST_ID ? 2 : 1)));
        connect.run();
        connect.runAfter(ofMinutes(1));
        connect.jira().slas().breachLag(ofHours(9));
        connect.site.clock.advance(ofHours(1));
        long before = connect.jira().counters().points();
        Instant end = connect.site.clock.instant().plus(ofMinutes(10));
        while (connect.site.clock.instant().isBefore(end)) {
            connect.tasks.forEach(SteppedTask::deadlines);
            connect.site.clock.advance(ofSeconds(30));
        }
        // Unpaced, the 19 issues would be read 20 times.
        assertThat(connect.jira().counters().points() - before).isBetween(19L, 100L);

        connect.jira().slas().breachLag(Duration.ZERO);
        connect.site.clock.advance(ofHours(1));
        Instant due = connect.site.clock.instant();
        assertThat(connect.sentBy(task -> task.task().step("issues-due"))).hasSize(1);
        assertThat(connect.site.clock.instant()).isEqualTo(due);
    }

    @Test
    void aRestartAfterNarrowPollsStillFindsAnEditThatShowedLate() {
        SteppedConnect connect = underOAuth(300, 2_000, true);
        connect.run();
        LongStream.range(FIRST_ID, FIRST_ID + 20).forEach(id -> connect.edit(id, issue -> issue.summary("Edited")));
        connect.poll();
        connect.jira().site().lagged(ofMinutes(4), () -> connect.edit(10_200, issue -> issue.summary("Late")));
        for (int minute = 0; minute < 12; minute++) {
            connect.site.clock.advance(ofMinutes(1));
            assertThat(SteppedConnect.summary(connect.poll())).doesNotContain("update 10200");
        }

        assertThat(SteppedConnect.summary(connect.start(1).poll())).containsExactly("update 10200");
    }

    @Test
    void oneTaskDoesAllTheReading() {
        SteppedConnect connect = underOAuth(20, 65_000, true, "streams", "*").start(3);
        connect.round();

        assertThat(connect.compacted("projects")).isNotEmpty();
        assertThat(connect.compacted("boards")).isNotEmpty();
        assertThat(connect.tasks.subList(1, 3))
                .allMatch(task -> task.task().batches().isEmpty());
    }

    @Test
    void aLargeCatalogueKeepsUnderOneRequestInFlightUnlessItsIntervalIsSet() {
        int projects = FULL ? 500 : 12;
        AtomicReference<InProcessSite> site = new AtomicReference<>();
        AtomicLong busyMillis = new AtomicLong();
        // The small site is slower instead.
        Duration latency = Duration.ofMillis(FULL ? 300 : 1000);
        site.set(new InProcessSite(JiraSimulator.cloud().issues(FULL ? 2_000 : 20), chain -> {
            busyMillis.addAndGet(latency.toMillis());
            site.get().clock.advance(latency);
            return chain.proceed(chain.request());
        }));
        SteppedConnect connect =
                new SteppedConnect(site.get(), "streams", "*, domain.*", "stream.issue_priorities.poll.interval", "5m");
        for (int i = 0; i < projects; i++) {
            long project = connect.jira().site().addProject("P" + i, "Project " + i);
            long filter = connect.jira().catalogue().add(Kind.FILTERS, "Filter " + i, 0, "jql", "project = P" + i);
            for (int board = 0; board < 4; board++) {
                connect.jira()
                        .catalogue()
                        .add(Kind.BOARDS, "Board " + i + "/" + board, project, "type", "scrum", "filter", filter);
            }
        }
        connect.start(1).run();
        connect.round();
        Instant start = connect.site.clock.instant();
        busyMillis.set(0);
        long priority = connect.jira().catalogue().add(Kind.PRIORITIES, "Someday", 0);
        int known = connect.compacted("projects").size();
        connect.jira().site().addProject("LATE", "Late");

        connect.site.clock.advance(ofMinutes(5));
        assertThat(connect.round()).as("priority %d", priority).hasSize(1);
        while (connect.compacted("projects").size() == known) {
            for (int poll = 0; poll < 20; poll++) {
                connect.runAfter(ofSeconds(15));
            }
            connect.round();
            assertThat(connect.site.clock.instant()).isBefore(start.plus(Duration.ofDays(2)));
        }

        // The requests went one by one here. Ten at once would have ended the cycle sooner.
        Duration cycle = Duration.between(start, connect.site.clock.instant()).minusMillis(busyMillis.get() * 9 / 10);
        double inFlight = (double) busyMillis.get() / cycle.toMillis();
        System.out.printf("Requests in flight: %.2f, with a round every %d minutes%n", inFlight, cycle.toMinutes());
        assertThat(inFlight).isLessThan(1);
    }

    private long pointsOfAnHour(SteppedConnect connect, SimulatedHours time) {
        long before = connect.jira().counters().points();
        time.pass(ofHours(1));
        long points = connect.jira().counters().points() - before;
        mostInAnHour = Math.max(mostInAnHour, points);
        return points;
    }

    private SteppedConnect underOAuth(int issues, int quota, boolean withHeaders, String... settings) {
        SteppedConnect connect = new SteppedConnect(
                        new InProcessSite(JiraSimulator.cloud().issues(issues), replies.watching(withHeaders)),
                        settings)
                .set(InProcessSite.throughOAuth());
        connect.jira().behaviour().limit(Limit.HOURLY_POINTS, quota);
        connect.onRecord = record -> {
            // The full size would not fit the heap.
            if (connect.log.size() > 10_000) {
                connect.worker.broker().expire();
            }
            if (record.topic().equals("jira.issues")) {
                arrived.put(SteppedConnect.id(record), connect.site.clock.instant());
            }
        };
        return connect.start(1);
    }

    private SimulatedHours running(SteppedConnect connect) {
        SimulatedHours time = new SimulatedHours(connect.site.clock);
        SteppedTask task = connect.tasks.get(0);
        for (String job : List.of(
                SteppedTask.POLL,
                SteppedTask.COUNT,
                SteppedTask.LOOK_BACK,
                SteppedTask.LAST_DAY,
                SteppedTask.RETRIES,
                SteppedTask.CATALOGUE_OWED)) {
            time.every(ofSeconds(15), () -> {
                task.task().step(job);
                task.drain();
            });
        }
        time.every(ofMinutes(5), () -> {
            task.task().runIntervals();
            hasCatalogue = true;
        });
        return time;
    }
}
