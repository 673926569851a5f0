package io.headrace.jira.servicedesk;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.jira.SteppedConnect;
import io.headrace.jira.client.InProcessSite;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.FieldType;
import io.headrace.simulator.jira.JiraSimulator;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class RequestFieldsTest {
    private static final long ISSUE = 10_000;
    private static final Instant ASKED = Instant.parse("2026-03-01T10:00:00Z");

    private static SteppedConnect request(Deployment deployment, String... settings) {
        SteppedConnect connect = new SteppedConnect(
                new InProcessSite(JiraSimulator.builder(deployment).issues(1)), settings);
        io.headrace.simulator.jira.Site site = connect.jira().site();
        boolean cloud = deployment == Deployment.CLOUD;
        Map<String, Object> approver = Map.of(
                cloud ? "accountId" : "key", "u-ada", "displayName", "Ada Approver", "emailAddress", "ada@example.com");
        String type = site.addField("Request Type", FieldType.REQUEST_TYPE);
        String organizations = site.addField("Organizations", FieldType.ORGANIZATIONS);
        String satisfaction = site.addField("Satisfaction", FieldType.SATISFACTION);
        String approvals = site.addField("Approvals", FieldType.APPROVALS);
        connect.edit(
                ISSUE,
                issue -> issue.raw(
                                type,
                                Map.of(
                                        "requestType",
                                        Map.of("id", "7", "name", "Get help"),
                                        "currentStatus",
                                        Map.of("status", "Open")))
                        .raw(
                                organizations,
                                List.of(Map.of("id", "2", "name", "Zenith"), Map.of("id", 1, "name", "Acme")))
                        .raw(
                                satisfaction,
                                cloud ? Map.of("rating", 4) : "com.atlassian.servicedesk.RequestFeedback@1f2e")
                        .raw(
                                approvals,
                                List.of(Map.of(
                                        "id",
                                        "5",
                                        "name",
                                        "Waiting for approval",
                                        "finalDecision",
                                        "pending",
                                        "createdDate",
                                        Map.of("epochMillis", ASKED.toEpochMilli(), "friendly", "Today"),
                                        "approvers",
                                        List.of(Map.of("approver", approver, "approverDecision", "approved"))))));
        connect.start(1).run();
        return connect;
    }

    @ParameterizedTest
    @EnumSource
    void theRequestTypeOrganizationsAndRatingAreColumnsOfTheIssue(Deployment deployment) {
        Struct issue = request(deployment, "streams", "issues", "issue.fields.exclude", "fields")
                .issue(ISSUE);

        assertThat(Stream.of("requestTypeId", "requestType", "organizations", "satisfaction")
                        .map(issue::get))
                .containsExactly(7L, "Get help", List.of("Acme", "Zenith"), deployment == Deployment.CLOUD ? 4 : null);
    }

    @ParameterizedTest
    @ValueSource(strings = {"keep", "drop"})
    void theyAreFieldValuesWithIds(String personalData) {
        assertThat(request(Deployment.CLOUD, "streams", "issue_field_values", "personal.data", personalData)
                        .compacted("issue_field_values")
                        .values())
                .map(row -> row.get("valueId") + " " + row.get("value") + " " + row.get("numberValue"))
                .contains("7 Get help null", "1 Acme null", "2 Zenith null", "null 4 4.0");
    }

    @ParameterizedTest
    @EnumSource
    void anApprovalIsARowWithItsApprovers(Deployment deployment) {
        assertThat(request(deployment, "streams", "issue_approvals")
                        .compacted("issue_approvals")
                        .values())
                .singleElement()
                .satisfies(row -> {
                    assertThat(Stream.of("approvalId", "decision", "creationDate", "completionDate")
                                    .map(row::get))
                            .containsExactly(5L, "pending", Date.from(ASKED), null);
                    assertThat(row.get("approvers"))
                            .hasToString("[Struct{id=u-ada,displayName=Ada Approver,decision=approved}]");
                });
    }

    @ParameterizedTest
    @CsvSource({"CLOUD,drop,nested", "DATA_CENTER,pseudonymize,flat"})
    void approversAreHiddenAsOtherPeopleAre(Deployment deployment, String mode, String layout) {
        SteppedConnect connect = request(
                deployment,
                "streams",
                "issue*",
                "record.layout",
                layout,
                "personal.data",
                mode,
                "personal.data.key",
                "a-key-for-pseudonyms");

        assertThat(connect.log.toString())
                .contains("Waiting for approval", "approved")
                .doesNotContain("u-ada", "Ada Approver", "ada@");
    }
}
