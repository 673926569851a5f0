package io.headrace.sandbox.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.sandbox.BlackBox;
import io.headrace.sandbox.Sandbox;
import io.headrace.sandbox.cluster.Connector;
import io.headrace.sandbox.quickstart.Answers;
import io.headrace.sandbox.quickstart.IssueFeed;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.FieldType;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/**
 * The files of {@code config/warehouse}, with the real sink and PostgreSQL. Both deployments are loaded once and go
 * through each step together, so that their waits overlap.
 */
@BlackBox
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class WarehouseIT {
    private final ViewChecks views = new ViewChecks();
    private Sandbox sandbox;
    private WarehousedSite cloud;
    private WarehousedSite dataCenter;
    private List<WarehousedSite> sites;

    @BeforeAll
    void load(Sandbox sandbox) throws Exception {
        this.sandbox = sandbox;
        cloud = new WarehousedSite(sandbox, Deployment.CLOUD, views::script);
        dataCenter = new WarehousedSite(sandbox, Deployment.DATA_CENTER, views::script);
        sites = List.of(cloud, dataCenter);
        sites.forEach(WarehousedSite::awaitTablesEqualToSite);
    }

    @Test
    @Order(1)
    void everyTopicLandsWithNoTransformAndNoQuoting() throws Exception {
        assertThat(cloud.objects().names()).hasSizeGreaterThanOrEqualTo(56);
        for (WarehousedSite site : sites) {
            assertThat(site.sourceConfig()).doesNotContainKey("transforms");
            assertThat(site.warehouse().sinkConfig()).doesNotContainKeys("transforms", "quote.identifiers");
            new DomainTruth(site, site.jira(), 1).await();
            site.awaitTablesEqualToTopics();
            assertThat(site.warehouse().tables()).containsAll(site.topics());
        }
        dataCenter.awaitSkipped("filters", "time_tracking_providers");
        assertThat(sandbox.worker().jvm().log()).contains("Skipping the stream filters.");
    }

    @Test
    @Order(2)
    void anIdleRoundSendsNothing() {
        List<Map<String, Integer>> loaded =
                sites.stream().map(WarehousedSite::recordCounts).toList();

        sites.forEach(WarehousedSite::awaitWholeRound);

        assertThat(sites.stream().map(WarehousedSite::recordCounts)).isEqualTo(loaded);
    }

    @Test
    @Order(3)
    void eachViewGivesWhatTheSiteImplies() throws Exception {
        for (WarehousedSite site : sites) {
            views.assertViewsAreRight(site.warehouse(), site.jira());
            ViewChecks.assertTheManualsQueriesGiveRows(site.warehouse());
        }
    }

    @Test
    @Order(4)
    void theTourAnswersEachQuestionAndShowsAnEditOfOddText() throws SQLException {
        assertThat(Answers.from(cloud.warehouse()))
                .contains("median days", "####")
                .doesNotContain("no rows");
        IssueFeed feed = new IssueFeed(cloud.warehouse());

        cloud.jira()
                .site()
                .edit(
                        firstIssue(cloud),
                        edit -> edit.summary("It's \"naïve\"; 100% \\ 🚀").description("PostgreSQL refuses \0"));

        cloud.awaitAsserted(
                () -> assertThat(feed.news()).singleElement().asString().endsWith("It's \"naïve\"; 100% \\ 🚀"));
    }

    @Test
    @Order(5)
    void aChangeInEachStreamArrives() {
        sites.forEach(site -> assertThat(site.changeEachStream()).hasSizeGreaterThan(50));

        sites.forEach(WarehousedSite::awaitTablesEqualToSite);
    }

    @Test
    @Order(6)
    void aSecondSiteSharesTheDomainTables() {
        Map<String, String> config = dataCenter.sourceConfig();
        config.put("streams", "domain.*");
        config.put("connection.id", "2");
        config.put("tasks.max", "1");
        config.put("topic.name.pattern", cloud.warehouse().table("${stream}"));

        try (Connector second = sandbox.create(sandbox.worker(), sandbox.name() + "_second", config)) {
            second.awaitRunning(1);
            new DomainTruth(cloud, dataCenter.jira(), 2).await();
            new DomainTruth(cloud, cloud.jira(), 1).await();
        }
    }

    @Test
    @Order(7)
    void aDeletionInEachStreamArrives() {
        sites.forEach(site -> assertThat(site.deleteFromEachStream()).hasSizeGreaterThan(48));

        for (WarehousedSite site : sites) {
            site.awaitTablesEqualToSite();
            new DomainTruth(site, site.jira(), 1).await();
            site.awaitTablesEqualToTopics();
        }
    }

    @Test
    @Order(8)
    void aNewCustomFieldArrivesAsRowsAndIfAskedForAsAColumn() {
        Map<WarehousedSite, String> fields = new HashMap<>();

        for (WarehousedSite site : sites) {
            String field = site.jira().site().addField("Blast radius", FieldType.NUMBER);
            site.jira().site().edit(firstIssue(site), edit -> edit.field(field, 2.5));
            fields.put(site, field);
        }

        for (WarehousedSite site : sites) {
            site.awaitRows(
                    "SELECT v.issue_id, v.number_value FROM jira_issue_field_values v JOIN jira_fields f ON f.id = v.field_id"
                            + " WHERE f.name = 'Blast radius'",
                    Stream.of(List.of(firstIssue(site), 2.5)));
        }

        dataCenter.changeSource(Map.of("custom.fields", "*"));
        dataCenter.awaitRows(
                "SELECT id FROM jira_issues i WHERE to_jsonb(i) ->> '%s_num' = '2.5'".formatted(fields.get(dataCenter)),
                Stream.of(List.of(firstIssue(dataCenter))));
        dataCenter.awaitTablesEqualToTopics();
    }

    private static long firstIssue(WarehousedSite site) {
        return site.jira().truth().ids().get(0);
    }
}
