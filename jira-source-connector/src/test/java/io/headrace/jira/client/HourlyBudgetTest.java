package io.headrace.jira.client;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.jira.client.connection.JiraClient;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.Limit;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HourlyBudgetTest {
    private static final JiraRequest HUNDRED_IDS = JiraRequest.post("/rest/api/2/search/jql")
            .with("jql", "project is not EMPTY")
            .with("maxResults", 100);

    private final QuotaReplies replies = new QuotaReplies();

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void backgroundWorkWaitsForTheNextHourOnceItsAllowanceIsSpent(boolean withHeaders) {
        InProcessSite site = site(withHeaders);
        try (JiraClient jira = client(site)) {
            Jira catalogue = jira.charging(Purpose.CATALOGUE);
            IntStream.range(0, 20).forEach(page -> catalogue.call(HUNDRED_IDS));
            jira.urgent().call(HUNDRED_IDS);
            assertThat(site.clock.elapsed()).isZero();
            assertThat(jira.budget().usage(Purpose.CATALOGUE).points()).isBetween(2_020L, 2_030L);

            catalogue.call(HUNDRED_IDS);
            assertThat(site.clock.elapsed()).isEqualTo(Duration.ofHours(1));
        }
    }

    @Test
    void whatOthersSpentOfTheAppsQuotaIsLeftAlone() {
        InProcessSite site = site(true);
        site.simulator.behaviour().limit(Limit.HOURLY_POINTS, 5_000);
        try (JiraClient one = client(site);
                JiraClient other = client(site)) {
            for (int page = 0; page < 60; page++) {
                one.call(HUNDRED_IDS);
                other.call(HUNDRED_IDS);
            }
            assertThat(replies.refused()).isZero();
            assertThat(site.clock.elapsed()).isBetween(Duration.ofHours(2), Duration.ofHours(3));
        }
    }

    private InProcessSite site(boolean withHeaders) {
        return new InProcessSite(JiraSimulator.cloud().issues(100), replies.watching(withHeaders));
    }

    private static JiraClient client(InProcessSite site) {
        return site.client(InProcessSite.throughOAuth());
    }
}
