package io.headrace.jira;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.Fault;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.People;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.connect.data.Struct;

class DomainStreamsTest {
    private static final String RAW = "issues,comments,issue_changelogs,worklogs";

    @OnBothDeployments
    void costNoRequestBeyondTheirRawTwinsButOneForEachListOfNames(Deployment deployment) {
        Map<String, Long> raw = requestsToLoad(deployment, RAW);
        Map<String, Long> extra = requestsToLoad(deployment, RAW + ",domain.issue*,domain.sprint_issues");
        raw.forEach(extra::remove);

        assertThat(extra).isNotEmpty().allSatisfy((endpoint, requests) -> {
            assertThat(endpoint).matches(".*\\b(status|issuetype)");
            assertThat(requests).isOne();
        });
    }

    @OnBothDeployments
    void anAccountKnownOnlyFromIssuesOutlivesThemButNotItsRealName(Deployment deployment) {
        SteppedConnect connect =
                SteppedConnect.on(JiraSimulator.builder(deployment).markedPeople(), "streams", "domain.accounts");
        connect.jira().faults().add(Fault.status(403).on("/user").always());
        long first = connect.jira().site().create("ALPHA", issue -> issue.assign(3));
        connect.jira().site().create("ALPHA", issue -> issue.assign(3));
        connect.run();
        connect.round();
        Map<Struct, Struct> accounts = connect.compacted("domain.accounts");
        assertThat(accounts.toString()).contains(connect.jira().people().id(3));

        connect.jira().site().delete(first);
        connect.runAfter(Duration.ofDays(1));
        connect.round();
        assertThat(connect.compacted("domain.accounts")).isEqualTo(accounts);

        connect.set("personal.data", "pseudonymize", "personal.data.key", "a-key-for-pseudonyms")
                .start(1)
                .run();
        connect.round();
        assertThat(connect.compacted("domain.accounts"))
                .hasSameSizeAs(accounts)
                .asString()
                .doesNotContain(People.MARK);
    }

    private static Map<String, Long> requestsToLoad(Deployment deployment, String streams) {
        SteppedConnect connect =
                SteppedConnect.on(JiraSimulator.builder(deployment).issues(150), "streams", streams);
        connect.run();
        return new HashMap<>(connect.jira().counters().byEndpoint());
    }
}
