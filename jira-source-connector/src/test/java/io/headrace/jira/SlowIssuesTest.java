package io.headrace.jira;

import static io.headrace.jira.SteppedConnect.summary;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.ingest.IngestionRecord;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** An issue that takes long to read delays no other, and still arrives. */
class SlowIssuesTest {
    private static final long BUSY = 10_000;
    private static final long OTHER = 10_001;
    private static final int LONG = 250;

    enum Burden {
        COMMENTS,
        WORKLOGS,
        HISTORY,
        FILE;

        void put(SteppedConnect connect) {
            switch (this) {
                case COMMENTS ->
                    connect.edit(BUSY, issue -> IntStream.range(0, LONG).forEach(n -> issue.addComment("c")));
                case WORKLOGS ->
                    connect.edit(BUSY, issue -> IntStream.range(0, LONG).forEach(n -> issue.addWorklog(60)));
                case HISTORY ->
                    IntStream.range(0, LONG)
                            .forEach(n -> connect.jira().site().edit(BUSY, issue -> issue.summary("s" + n)));
                case FILE -> connect.jira().site().attach(BUSY, "large.bin", 100_000);
            }
            connect.edit(BUSY, issue -> issue.summary("Busy"));
        }
    }

    static Stream<Arguments> burdens() {
        return Setup.withEach((Object[]) Burden.values());
    }

    @ParameterizedTest
    @MethodSource("burdens")
    void aPollLeavesItAndSendsTheOthers(Burden burden, Setup setup) {
        SteppedConnect connect = setup.loaded(
                2, "streams", "issues,issue_changelogs,attachment_contents", "payload.store", "file:///unused");
        burden.put(connect);
        connect.edit(OTHER, issue -> issue.summary("Quick"));

        pollOnly(connect);

        assertThat(connect.issue(OTHER).get("summary")).isEqualTo("Quick");
        assertThat(connect.issue(BUSY).get("summary")).isNotEqualTo("Busy");

        connect.sentBy(task -> task.task().step(SteppedTask.SLOW));

        assertThat(connect.issue(BUSY).get("summary")).isEqualTo("Busy");
    }

    @Test
    void itArrivesThoughItIsEditedAndPolledDuringEveryRead() {
        SteppedConnect connect = Setup.CLOUD_EXACTLY_ONCE.loaded(2, "jira.jql", "labels is EMPTY OR labels != hidden");
        Burden.COMMENTS.put(connect);
        duringComments(connect, () -> {
            connect.edit(BUSY, issue -> issue.summary("Busier"));
            connect.edit(OTHER, issue -> issue.summary("Quick"));
            pollOnly(connect);
        });

        List<IngestionRecord> sent = connect.poll();

        assertThat(summary(sent)).containsExactly("update " + OTHER, "update " + BUSY, "update " + BUSY);
        assertThat(connect.issue(BUSY).get("summary")).isEqualTo("Busier");
    }

    @Test
    void pollsDuringItsReadCauseNoSecondOne() {
        SteppedConnect connect = Setup.CLOUD_EXACTLY_ONCE.loaded(2);
        Burden.COMMENTS.put(connect);
        AtomicInteger reads = duringComments(connect, () -> pollOnly(connect));

        assertThat(summary(connect.poll())).containsExactly("update " + BUSY);
        assertThat(reads).hasValue(1);
    }

    @Test
    void itIsNotSentIfItLeavesTheFilterDuringItsRead() {
        SteppedConnect connect = Setup.CLOUD_EXACTLY_ONCE.loaded(2, "jira.jql", "labels is EMPTY OR labels != hidden");
        Burden.COMMENTS.put(connect);
        AtomicInteger reads = duringComments(
                connect,
                () -> connect.edit(BUSY, issue -> issue.labels("hidden").addComment("Secret")));

        assertThat(connect.poll()).isEmpty();
        assertThat(reads).hasValue(1);
    }

    @InEverySetup
    void aCrashLosesNoneThatWaits(Setup setup) {
        SteppedConnect connect = setup.loaded(2);
        Burden.COMMENTS.put(connect);
        for (int poll = 0; poll < 3; poll++) {
            connect.site.clock.advance(ofMinutes(10));
            pollOnly(connect);
        }

        connect.crashBeforeFlush();
        setup.start(connect).run();

        assertThat(connect.issue(BUSY).get("summary")).isEqualTo("Busy");
    }

    private static void pollOnly(SteppedConnect connect) {
        connect.sentBy(task -> task.task().step(SteppedTask.POLL));
    }

    /** Acts as the first read of the comments begins, and counts the reads. */
    private static AtomicInteger duringComments(SteppedConnect connect, Runnable action) {
        AtomicInteger reads = new AtomicInteger();
        connect.jira().beforeRequest(request -> {
            if (request.path().endsWith(BUSY + "/comment")
                    && request.query().getOrDefault("startAt", "0").equals("0")
                    && reads.incrementAndGet() == 1) {
                action.run();
            }
        });
        return reads;
    }
}
