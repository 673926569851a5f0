package io.headrace.jira.domain;

import static io.headrace.jira.domain.DevLakeFixtures.json;
import static io.headrace.jira.domain.DevLakeFixtures.raw;
import static io.headrace.jira.domain.DevLakeFixtures.table;
import static io.headrace.jira.domain.FixtureComparison.EXTRA_ROW;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.headrace.domain.Entity;
import io.headrace.jira.domain.FixtureComparison.Difference;
import io.headrace.jira.issue.Families;
import io.headrace.jira.issue.FieldCatalog;
import io.headrace.jira.issue.RecordSettings;
import io.headrace.jira.lists.Item;
import io.headrace.jira.lists.ListedStream;
import io.headrace.jira.mention.Mentions;
import io.headrace.jira.objects.Catalogue;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** DevLake's own inputs give its own expected tables. Every difference is listed here, with its cause. */
class DevLakeTest {
    private static final RecordSettings RECORDS = RecordSettings.of(Map.of("story.points.fields", "customfield_10024"));
    private static final String EDITED = "the fixture's authors edited its input";
    private static final String UNESTIMATED = "of DevLake's defect that unestimated means zero";

    private static int matchedCells;
    private static int allCells;
    private static String site;

    @BeforeAll
    static void findSite() {
        site = raw("issues").get(0).path("self").asText().replaceFirst("/rest/.*", "");
    }

    @AfterAll
    static void report() {
        System.out.printf("DevLake's expected tables: %d of %d cells match%n", matchedCells, allCells);
    }

    @Test
    void issues() {
        DomainSettings mappings = mappings(
                Map.of("任务", "TASK", "子任务", "SUB-TASK"), Map.of("任务/已完成", "hello world", "子任务/已完成", "你好世界"), "duedate");

        accept(unestimated(compare(Entity.ISSUES, "issues", render(mappings, raw("issues"))), 28, 14)
                .except(3, "status", EDITED + ", giving one status two categories", in(10072, 10097, 10098)));
    }

    @Test
    void issuesWithNoMappingForSubtasks() {
        DomainSettings mappings = mappings(Map.of("任务", "TASK"), Map.of("任务/已完成", "hello world"), "duedate");
        DomainTables tables = render(mappings, raw("issues"));

        accept(unestimated(compare(Entity.ISSUES, "issues_with_no_mapping_subtask", tables), 28, 14)
                .except(1, "status", EDITED + ", giving one status two categories", in(10072)));
    }

    @Test
    void issuesWithAnotherDueDateField() {
        DomainTables tables = render(mappings(Map.of(), Map.of(), "customfield_10003"), raw("issues_for_due_date"));

        accept(unestimated(compare(Entity.ISSUES, "issues_for_due_date", tables), 0, 1));
    }

    @Test
    void assigneesLabelsAndSprintMemberships() {
        DomainTables tables = render(unmapped(), raw("issues"));

        accept(compare(Entity.ISSUE_ASSIGNEES, "issue_assignees", tables));
        accept(compare(Entity.SPRINT_ISSUES, "sprint_issues", tables));
        accept(compare(Entity.ISSUE_LABELS, "issue_labels", tables)
                .except(4, EXTRA_ROW, EDITED + ", moving two issues to other connections", in(10063, 10064)));
    }

    @Test
    void relationships() {
        accept(compare(
                Entity.ISSUE_RELATIONSHIPS, "issue_relationships", render(unmapped(), raw("issue_relationships"))));
    }

    @Test
    void changelogs() {
        DomainTables tables = render(unmapped(), raw("issues"));
        Map<String, Struct> byId =
                tables.rows(Entity.ISSUE_CHANGELOGS).stream().collect(toMap(row -> row.getString("id"), row -> row));
        String collision = "of DevLake's defect that an edit's second change of a field overwrites its first";
        Predicate<Difference> inOurSecondRow = difference -> difference
                .expected()
                .equals(Objects.toString(byId.get(difference.key() + ":2").get(difference.column()), ""));

        accept(compare(Entity.ISSUE_CHANGELOGS, "issue_changelogs", tables)
                .except(20, "original_from_value", collision, inOurSecondRow)
                .except(20, "original_to_value", collision, inOurSecondRow)
                .except(20, EXTRA_ROW, collision, difference -> difference.key().endsWith(":Fix Version:2")));
    }

    @Test
    void worklogs() {
        List<ObjectNode> worklogs = raw("worklogs");
        List<ObjectNode> issues = raw("issues");
        for (ObjectNode issue : issues) {
            issue.withObject("/fields/worklog")
                    .putArray("worklogs")
                    .addAll(worklogs.stream()
                            .filter(worklog -> worklog.get("issueId").equals(issue.get("id")))
                            .toList());
        }

        accept(compare(Entity.ISSUE_WORKLOGS, "worklogs", render(unmapped(), issues))
                .except(
                        2,
                        "comment",
                        "of DevLake's defect that it drops them",
                        it -> it.expected().isEmpty())
                .except(1, EXTRA_ROW, EDITED + ", moving a worklog to another connection", in(10076)));
    }

    @Test
    void sprints() {
        // The fixtures hold one board's lists. Each sprint's own board lists it too.
        List<Item> sprints = raw("sprints").stream()
                .map(sprint -> item(sprint, sprint.path("originBoardId").asLong()))
                .toList();
        DomainTables tables = read(
                List.of(new Sprints.Listed(conversion(unmapped()), null, Mentions.NONE, Optional.empty())),
                Map.of("board_sprints", sprints));

        accept(compare(Entity.SPRINTS, "sprints", tables)
                .except(1, EXTRA_ROW, EDITED + ", moving a sprint to another connection", in(25)));
    }

    @Test
    void boardsAndWhatTheyShow() {
        Map<String, String> board = table("_tool_jira_boards").get(0);
        JsonNode listed = json("{}")
                .put("id", board.get("board_id"))
                .put("name", board.get("name"))
                .put("type", board.get("type"));
        DomainTables tables = read(
                Boards.streams(conversion(unmapped())),
                Map.of(
                        "boards",
                        List.of(item(listed, Item.NO_PARENT)),
                        "board_issues",
                        under(8, raw("issues")),
                        Catalogue.PROJECT_ISSUES,
                        under(10003, raw("issues")),
                        "board_sprints",
                        under(8, raw("sprints"))));

        accept(compare(Entity.BOARDS, "boards", tables));
        accept(compare(Entity.BOARD_ISSUES, "board_issues", tables));
        accept(compare(Entity.BOARD_SPRINTS, "board_sprints", tables)
                .except(1, EXTRA_ROW, EDITED + ", moving a sprint to another connection", in(25)));
    }

    @Test
    void accounts() {
        DomainTables tables = read(
                List.of(new Accounts.Listed(conversion(unmapped()), Mentions.NONE)),
                Map.of("users", under(Item.NO_PARENT, raw("users"))));

        accept(compare(Entity.ACCOUNTS, "accounts", tables)
                .except(
                        30,
                        "status",
                        "DevLake never fills it, and its missing number is 0",
                        DevLakeTest::isZeroForNull));
    }

    private static FixtureComparison unestimated(
            FixtureComparison issues, int withoutPoints, int withoutRemainingTime) {
        return issues.except(withoutPoints, "story_point", UNESTIMATED, DevLakeTest::isZeroForNull)
                .except(withoutRemainingTime, "time_remaining_minutes", UNESTIMATED, DevLakeTest::isZeroForNull);
    }

    private static boolean isZeroForNull(Difference difference) {
        return difference.expected().equals("0") && difference.actual() == null;
    }

    private static Predicate<Difference> in(int... ids) {
        return difference -> Arrays.stream(ids).anyMatch(id -> difference.key().matches(".*:2:" + id + "\\b.*"));
    }

    private static FixtureComparison compare(Entity entity, String expected, DomainTables tables) {
        return new FixtureComparison(entity, tables.rows(entity), table(expected));
    }

    private static void accept(FixtureComparison comparison) {
        assertThat(comparison.unexplained()).isEmpty();
        matchedCells += comparison.matched();
        allCells += comparison.cells();
    }

    /** DevLake's tests map to values that are not standard, which the settings' parser would refuse. */
    private static DomainSettings mappings(Map<String, String> types, Map<String, String> statuses, String dueDate) {
        return new DomainSettings(2, new Overrides(types), new Overrides(statuses), dueDate);
    }

    private static DomainSettings unmapped() {
        return DomainSite.settings(Map.of("connection.id", "2"));
    }

    private static Conversion conversion(DomainSettings settings) {
        return new Conversion(settings, RECORDS, site);
    }

    /** The directory has no untranslated type names, since DevLake has no built-in mappings for them to meet. */
    private static DomainTables render(DomainSettings settings, List<ObjectNode> issues) {
        SiteFacts directory = new FixedDirectory(table("_tool_jira_statuses_for_changelog").stream()
                .filter(status -> status.get("connection_id").equals("2"))
                .collect(toMap(
                        status -> status.get("id"),
                        status -> new SiteFacts.Status(status.get("name"), status.get("status_category")))));
        Families families = new Families(
                RECORDS,
                site,
                name -> name.startsWith("domain."),
                JiraDomain.owned(conversion(settings), directory, name -> true));
        DomainTables tables = new DomainTables();
        issues.forEach(issue -> tables.add(families, issue, FieldCatalog.EMPTY));
        return tables;
    }

    private static DomainTables read(List<ListedStream> streams, Map<String, List<Item>> lists) {
        DomainTables tables = new DomainTables();
        streams.forEach(stream -> tables.add(stream, name -> lists.getOrDefault(name, List.of()).stream(), Map.of()));
        return tables;
    }

    private static List<Item> under(long parentId, List<ObjectNode> items) {
        return items.stream().map(json -> item(json, parentId)).toList();
    }

    private static Item item(JsonNode json, long parentId) {
        return new Item(json, MissingNode.getInstance(), parentId);
    }
}
