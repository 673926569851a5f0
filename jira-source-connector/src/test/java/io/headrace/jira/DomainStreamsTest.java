package io.headrace.jira;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.JiraSimulator;
import java.util.HashMap;
import java.util.Map;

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

    private static Map<String, Long> requestsToLoad(Deployment deployment, String streams) {
        SteppedConnect connect =
                SteppedConnect.on(JiraSimulator.builder(deployment).issues(150), "streams", streams);
        connect.run();
        return new HashMap<>(connect.jira().counters().byEndpoint());
    }
}
