package io.headrace.jira;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.Kind;
import io.headrace.testkit.DeliveryMode;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class MentionedRowsTest {
    private static final String ACCOUNTS = "domain.accounts";

    @Test
    void aMentionedRowOutlivesTheFirstIssueThatMentionedIt() {
        SteppedConnect connect = withUnlistedUser();
        long first = connect.jira().site().create("ALPHA", issue -> issue.assign(3));
        connect.jira().site().create("ALPHA", issue -> issue.assign(3));
        connect.jira().catalogue().remove(Kind.USERS, 3);
        settle(connect);
        List<String> before = accounts(connect);

        connect.jira().site().delete(first);
        settle(connect.set("resend.id", "again").start(1));

        assertThat(accounts(connect)).containsExactlyInAnyOrderElementsOf(before);
    }

    @Test
    void anIssueWhoseHistoryFailsStillGivesTheRowsThatItMentions() {
        SteppedConnect connect = withUnlistedUser();
        connect.set("streams", connect.settings.get("streams") + ",issue_changelogs")
                .start(1);
        long id = connect.jira().site().create("ALPHA", issue -> issue.assign(3));
        for (int edits = 0; edits < 41; edits++) {
            String summary = "Edit " + edits;
            connect.jira().site().edit(id, issue -> issue.summary(summary));
        }
        connect.jira().catalogue().remove(Kind.USERS, 3);
        settle(connect);
        var before = connect.compacted(ACCOUNTS);

        connect.jira().behaviour().historyEndpointsAreEmpty(true);
        settle(connect.set("resend.id", "again").start(1));

        assertThat(connect.compacted(ACCOUNTS)).isEqualTo(before);
    }

    @Test
    void aMentionedRowThatWaitedAtAStopIsSentAfterIt() {
        SteppedConnect connect = withUnlistedUser()
                .mode(DeliveryMode.AT_LEAST_ONCE)
                .set("mode", "initial")
                .start(1);
        connect.jira().site().create("ALPHA", issue -> issue.assign(3));
        connect.jira().catalogue().remove(Kind.USERS, 3);
        connect.sentBy(SteppedTask::firstRound);
        int listed = accounts(connect).size();
        connect.run();
        // The round marks the row, and the task stops while it waits for the flush.
        connect.worker.beforeEmit(result -> {
            if (!result.records().isEmpty()) {
                throw new IllegalStateException("stopped");
            }
        });
        org.assertj.core.api.Assertions.assertThatIllegalStateException().isThrownBy(connect::round);
        connect.worker.beforeEmit(result -> {});

        settle(connect.start(1));

        assertThat(accounts(connect).size()).isGreaterThan(listed);
    }

    private static SteppedConnect withUnlistedUser() {
        return SteppedConnect.on(JiraSimulator.builder(Deployment.CLOUD).issues(0), "streams", ACCOUNTS);
    }

    private static void settle(SteppedConnect connect) {
        connect.sentBy(SteppedTask::firstRound);
        for (int round = 0; round < 3; round++) {
            connect.runAfter(Duration.ofHours(2));
            connect.round();
        }
    }

    private static List<String> accounts(SteppedConnect connect) {
        return connect.compacted(ACCOUNTS).values().stream()
                .map(Object::toString)
                .toList();
    }
}
