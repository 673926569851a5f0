package io.headrace.jira;

import static io.headrace.jira.SteppedConnect.loaded;
import static io.headrace.jira.SteppedConnect.summary;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.jira.metrics.JiraMetrics;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.Fault;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.Limit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class OddIssuesTest {
    static Stream<Arguments> brokenReplies() {
        return Stream.of(Deployment.values())
                .flatMap(deployment -> Stream.of(
                                Fault.emptyBody(),
                                Fault.cutShort(),
                                Fault.stalled(),
                                Fault.proxyPage(),
                                Fault.repeatedToken(),
                                Fault.emptyPage(),
                                Fault.shortPage(),
                                Fault.issueErrors(),
                                Fault.warnings(),
                                Fault.status(500),
                                Fault.throttledWithoutRetryAfter())
                        .map(fault -> Arguments.of(deployment, fault)));
    }

    @ParameterizedTest
    @MethodSource("brokenReplies")
    void aBrokenReplyNeverCountsAsTheEnd(Deployment deployment, Fault fault) {
        for (int after = 0; after < 12; after += 2) {
            SteppedConnect connect =
                    SteppedConnect.on(JiraSimulator.builder(deployment).issues(30));
            connect.jira().behaviour().smallPages(10);
            connect.poll();
            connect.jira().faults().add(fault.after(after).times(2));

            connect.sentBy(SteppedTask::lookBack);
            connect.runAfter(ofSeconds(15));

            assertThat(connect.log).hasSize(30);
            assertThat(connect.compacted("issues").values())
                    .allSatisfy(issue -> assertThat(issue.getArray("comments"))
                            .hasSameSizeAs(connect.jira()
                                    .truth()
                                    .issue(issue.getInt64("id"))
                                    .comments()));
        }
    }

    @Test
    void anEditIsSeenAlthoughTheBatchOfDatesReportsItsIssueAsAnError() {
        SteppedConnect connect = loaded(Deployment.CLOUD, 3);
        connect.edit(10_000, issue -> issue.summary("Edited"));
        connect.jira().faults().add(Fault.issueErrors());

        assertThat(summary(connect.poll())).containsExactly("update 10000");
        assertThat(connect.jira().faults().strikes()).isOne();
    }

    @Test
    void aListedIssueThatItsBatchOmitsIsOpenedByItself() {
        SteppedConnect connect = SteppedConnect.on(JiraSimulator.dataCenter().issues(5));
        connect.jira().beforeRequest(request -> {
            if (request.body().contains("id in (")) {
                connect.jira().site().flicker(10_002, ofMinutes(10));
            }
        });

        connect.run();

        assertThat(connect.issueIds()).hasSize(5);
    }

    @OnBothDeployments
    void aBatchThatIsTooBigForJiraIsHalved(Deployment deployment) {
        SteppedConnect connect =
                SteppedConnect.on(JiraSimulator.builder(deployment).issues(100));
        connect.jira().faults().add(Fault.undecodableAbove(20).always());

        assertThat(connect.run()).hasSize(100);
    }

    @Test
    void anIssueThatJiraCannotServeIsReportedAndRetriedWhileTheRestFlow() {
        SteppedConnect connect = SteppedConnect.on(JiraSimulator.cloud().issues(30), "mode", "initial");
        connect.jira()
                .faults()
                .add(Fault.status(500).on("issue/bulkfetch").always())
                .add(Fault.status(500).on("issue/10011").always());

        assertThat(connect.run()).hasSize(29);
        assertThat(connect.events)
                .anyMatch(event -> event.startsWith("issue-unreadable"))
                .noneMatch(event -> event.startsWith("load-finished"));

        assertThat(connect.metric(JiraMetrics.UNREADABLE_ISSUES)).isOne();

        connect.jira().faults().clear();
        assertThat(summary(connect.runAfter(ofMinutes(1)))).containsExactly("snapshot 10011");
        assertThat(connect.events).anyMatch(event -> event.startsWith("load-finished"));
    }

    @Test
    void anOutageOfReadsIsWaitedOut() {
        SteppedConnect connect = SteppedConnect.on(JiraSimulator.cloud().issues(300));
        connect.jira().faults().add(Fault.status(500).on("/issue/").times(25));

        assertThat(connect.run()).hasSize(300);
        assertThat(connect.events).noneMatch(event -> event.startsWith("issue-unreadable"));
    }

    @Test
    void longListsArriveWholeThoughTheyAreReadAFewIssuesAtATime() {
        SteppedConnect connect =
                SteppedConnect.on(JiraSimulator.cloud().issues(0), "streams", "comments,issue_changelogs");
        for (int issue = 0; issue < 3; issue++) {
            long id = connect.jira().site().create("ALPHA");
            for (int entry = 0; entry < 2000; entry++) {
                String text = "Text " + entry;
                connect.jira().site().addComment(id, text);
                connect.jira().site().edit(id, edit -> edit.summary(text));
            }
        }

        List<Integer> historiesAsked = new ArrayList<>();
        connect.jira().beforeRequest(request -> {
            if (request.path().endsWith("/changelog/bulkfetch")) {
                historiesAsked.add(request.body().split("\"1000\\d\"", -1).length - 1);
            }
        });

        connect.run();

        assertThat(connect.compacted("comments")).hasSize(6000);
        assertThat(connect.compacted("issue_changelogs")).hasSize(6000);
        assertThat(historiesAsked).isNotEmpty().allMatch(issues -> issues == 1 || issues == 2);
    }

    @Test
    void aLongListingGetsThroughAlthoughEveryFewPagesRepeatTheirToken() {
        SteppedConnect connect = SteppedConnect.on(JiraSimulator.cloud().issues(300));
        connect.jira().behaviour().limit(Limit.ID_PAGE, 5);
        connect.jira().faults().add(Fault.repeatedToken().probability(0.2));

        assertThat(connect.run()).hasSize(300);
    }

    @Test
    void noNumberOfUnreadableIssuesFailsTheTask() {
        SteppedConnect connect = SteppedConnect.on(JiraSimulator.cloud().issues(150));
        connect.jira().faults().add(Fault.status(500).on("/issue/").always());

        assertThat(connect.run()).isEmpty();
        assertThat(connect.metric(JiraMetrics.UNREADABLE_ISSUES)).isEqualTo(150);

        connect.jira().faults().clear();
        connect.runAfter(ofMinutes(60));
        assertThat(connect.issueIds()).hasSize(150);
    }

    @OnBothDeployments
    void anAbsurdDateIsCountedAndTheIssueStillArrives(Deployment deployment) {
        SteppedConnect connect = loaded(deployment, 3);
        connect.edit(10_000, issue -> issue.raw("resolutiondate", "51502-06-08T14:46:42.000+0000"));

        assertThat(summary(connect.poll())).containsExactly("update 10000");
        assertThat(connect.issue(10_000).<String>getArray("warnings"))
                .singleElement()
                .asString()
                .contains("51502-06-08");
        assertThat(connect.metric(JiraMetrics.WARNINGS_TOTAL)).isOne();
    }

    @OnBothDeployments
    void aHugeIssueSpillsItsCommentsAndTakesThemBack(Deployment deployment) {
        SteppedConnect connect = loaded(deployment, 0);
        long id = connect.jira().site().create("ALPHA");
        List<Long> comments = IntStream.range(0, 50)
                .mapToObj(n -> connect.jira().site().addComment(id, "x".repeat(30_000)))
                .toList();
        connect.runAfter(ofMinutes(1));
        assertThat(connect.issue(id).getArray("comments")).isNull();
        assertThat(connect.compacted("comments")).hasSize(50);

        connect.edit(id, issue -> comments.subList(1, 50).forEach(issue::deleteComment));
        connect.poll();

        assertThat(connect.issue(id).getArray("comments")).hasSize(1);
        assertThat(connect.compacted("comments")).isEmpty();
    }

    @Test
    void anIssueStillTooBigIsCutDownOrGoesToThePayloadStore() {
        SteppedConnect connect = loaded(Deployment.CLOUD, 3);
        connect.edit(10_000, issue -> issue.description("x".repeat(2_000_000)));
        String key = connect.jira().truth().issue(10_000).key();
        assertThat(summary(connect.poll())).contains("update 10000");
        assertThat(connect.issue(10_000).getString("description")).hasSizeBetween(500_000, 1_000_000);
        assertThat(connect.issue(10_000).getString("key")).isEqualTo(key);
        assertThat(connect.issue(10_000).<String>getArray("warnings")).contains("record:truncated");
        assertThat(connect.events)
                .anyMatch(event -> event.startsWith("row-truncated") && event.contains("payload.store"));
        connect.edit(10_000, issue -> issue.summary("Edited"));

        assertThat(connect.set("payload.store", "file:///unused").start(1).run())
                .filteredOn(record -> record.topic().equals("jira.issues"))
                .singleElement()
                .matches(record -> record.payload() != null);
    }

    @Test
    void recordedIssuesArriveAlthoughTheyCountCommentsThatCannotBeRead() {
        SteppedConnect connect = SteppedConnect.on(JiraSimulator.dataCenter().recorded(RecordedData.at("jira/tidev")));

        assertThat(connect.run()).hasSize(500);
    }
}
