package io.headrace.jira.domain;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.domain.Entity;
import io.headrace.simulator.jira.Deployment;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ConnectionsTest {
    @Test
    void twoSitesWithTheSameJiraIdsShareNoKeyInAnyTable() {
        DomainSite site = new DomainSite(Deployment.CLOUD, 60);
        DomainTables first = site.restart(Map.of("connection.id", "1")).everything();
        DomainTables second = site.restart(Map.of("connection.id", "2")).everything();

        assertThat(Entity.values())
                .filteredOn(entity -> entity.category() == Entity.Category.TICKETS)
                .allSatisfy(entity -> assertThat(first.byKey(entity).keySet())
                        .as(entity.table())
                        .isNotEmpty()
                        .hasSameSizeAs(second.byKey(entity).keySet())
                        .doesNotContainAnyElementsOf(second.byKey(entity).keySet()));
        first.byKey(Entity.ISSUE_CHANGELOGS)
                .forEach((key, row) -> assertThat(key.get("issue_id")).isEqualTo(row.get("issue_id")));
    }
}
