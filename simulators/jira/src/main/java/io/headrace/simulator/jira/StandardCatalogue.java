package io.headrace.simulator.jira;

import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** What every generated site starts with. The last item of most kinds is a spare that no issue refers to. */
final class StandardCatalogue {
    static final int USERS = 20;
    static final long FIRST = 10_000;
    static final long EPIC = 10_000;
    static final long STORY = 10_001;
    static final long SUBTASK = 10_004;
    static final long EPIC_LINK_FIELD = 10_014;
    static final long STORY_POINTS_FIELD = 10_016;
    static final long RANK_FIELD = 10_019;
    static final long SPRINT_FIELD = 10_020;
    static final long FIRST_ORDINARY_FIELD = 10_100;
    static final int OPTIONS_PER_FIELD = 3;
    static final long DONE_CATEGORY = 3;

    /** The statuses in the order in which generated issues pass through them. */
    static final List<Long> WORKFLOW = List.of(10_000L, 3L, 10_001L, 10_002L);

    static final List<String> PROJECTS = List.of("ALPHA", "BETA", "GAMMA", "DELTA", "TO");

    private static final Map<Integer, Map<Kind, NavigableMap<Long, Item>>> BY_FIELD_COUNT = new ConcurrentHashMap<>();

    private final Map<Kind, NavigableMap<Long, Item>> tables = new EnumMap<>(Kind.class);

    private StandardCatalogue() {}

    /** With this many extra custom fields, all filled; with none, one sparsely filled field of each type. */
    static Catalogue create(int customFields) {
        return new Catalogue(BY_FIELD_COUNT.computeIfAbsent(customFields, count -> {
            StandardCatalogue standard = new StandardCatalogue();
            standard.projects();
            standard.issueAttributes();
            standard.fields(count);
            standard.people();
            standard.agile();
            standard.serviceDesks();
            standard.administration();
            return standard.tables;
        }));
    }

    static List<Item> options(long fieldId) {
        return IntStream.range(0, OPTIONS_PER_FIELD + 1)
                .mapToObj(n -> Item.of(fieldId * 10 + n, "Option " + n, fieldId))
                .toList();
    }

    private void projects() {
        labels(Kind.PROJECT_CATEGORIES, FIRST, "Products", "Services");
        for (int n = 0; n < PROJECTS.size(); n++) {
            String key = PROJECTS.get(n);
            long id = FIRST + n;
            String name = "Project " + key.charAt(0) + key.substring(1).toLowerCase(Locale.ROOT);
            add(Kind.PROJECTS, id, name, 0, "key", key, "simplified", key.equals("DELTA"));
            for (int part = 0; part < 3; part++) {
                add(Kind.VERSIONS, FIRST + n * 3L + part, "1." + part, id, "released", part == 0);
                add(Kind.COMPONENTS, FIRST + n * 3L + part, "Component " + part, id);
            }
            add(Kind.PROJECT_ROLE_ACTORS, 10_100 + n * 2L, "", id, "role", FIRST, "user", n + 1);
            add(Kind.PROJECT_ROLE_ACTORS, 10_101 + n * 2L, "", id, "role", FIRST + 1, "group", 1);
        }
        add(Kind.PROJECTS, FIRST + PROJECTS.size(), "Project Spare", 0, "key", "SPARE");
        keyed(Kind.PROJECT_TYPES, "software", "Software", "business", "Business", "service_desk", "Service Desk");
    }

    private void issueAttributes() {
        add(Kind.ISSUE_TYPES, EPIC, "Epic", 0, "level", 1);
        labels(Kind.ISSUE_TYPES, STORY, "Story", "Task", "Bug");
        add(Kind.ISSUE_TYPES, SUBTASK, "Sub-task", 0, "level", -1);
        add(Kind.ISSUE_TYPES, SUBTASK + 1, "Incident", 0);
        add(Kind.STATUS_CATEGORIES, 2, "To Do", 0, "key", "new", "color", "blue-gray");
        add(Kind.STATUS_CATEGORIES, DONE_CATEGORY, "Done", 0, "key", "done", "color", "green");
        add(Kind.STATUS_CATEGORIES, 4, "In Progress", 0, "key", "indeterminate", "color", "yellow");
        add(Kind.STATUS_CATEGORIES, 1, "No Category", 0, "key", "undefined", "color", "medium-gray");
        add(Kind.STATUSES, 10_000, "To Do", 2);
        add(Kind.STATUSES, 3, "In Progress", 4);
        add(Kind.STATUSES, 10_001, "In Review", 4);
        add(Kind.STATUSES, 10_002, "Done", DONE_CATEGORY);
        add(Kind.STATUSES, 10_003, "Blocked", 4);
        add(Kind.STATUSES, 10_004, "Parked", 2, "unused", true);
        labels(Kind.PRIORITIES, 1, "Highest", "High", "Medium", "Low", "Lowest", "Trivial");
        labels(Kind.RESOLUTIONS, FIRST, "Done", "Won't Do", "Duplicate");
        add(Kind.LINK_TYPES, FIRST, "Blocks", 0, "inward", "is blocked by", "outward", "blocks");
        add(Kind.LINK_TYPES, FIRST + 1, "Relates", 0, "inward", "relates to", "outward", "relates to");
        labels(Kind.SECURITY_SCHEMES, FIRST, "Standard security", "Spare security");
        add(Kind.SECURITY_LEVELS, FIRST, "Staff only", FIRST);
        add(Kind.SECURITY_LEVELS, FIRST + 1, "Managers only", FIRST);
    }

    private void fields(int count) {
        add(Kind.FIELDS, EPIC_LINK_FIELD, "Epic Link", 0, "type", FieldType.EPIC_LINK);
        add(Kind.FIELDS, STORY_POINTS_FIELD, "Story Points", 0, "type", FieldType.NUMBER, "filledOneIn", 2);
        add(Kind.FIELDS, RANK_FIELD, "Rank", 0, "type", FieldType.RANK);
        add(Kind.FIELDS, SPRINT_FIELD, "Sprint", 0, "type", FieldType.SPRINT);
        int types = FieldType.ORDINARY.size();
        int total = count == 0 ? types : count;
        for (int n = 0; n < total; n++) {
            FieldType type = FieldType.ORDINARY.get(n % types);
            long id = FIRST_ORDINARY_FIELD + n;
            add(Kind.FIELDS, id, "Field " + n, 0, "type", type, "filledOneIn", count == 0 ? 8 : 1);
            if (type.hasOptions()) {
                options(id).forEach(option -> add(Kind.FIELD_OPTIONS, option.id(), option.label(), id));
            }
        }
        // Names are not unique.
        labels(Kind.FIELDS, FIRST_ORDINARY_FIELD + total, "Spare field", "Spare field");
    }

    private void people() {
        for (int n = 0; n <= USERS; n++) {
            add(Kind.USERS, n, "User " + n, 0, "inactive", n == USERS - 1);
        }
        labels(Kind.GROUPS, 1, "jira-users", "jira-administrators", "contractors");
        for (int n = 0; n < 6; n++) {
            add(Kind.GROUP_MEMBERS, n + 1, "", 1 + n % 2, "user", n);
        }
        labels(Kind.ROLES, FIRST, "Administrators", "Developers", "Viewers");
        add(Kind.ROLE_ACTORS, FIRST, "", FIRST, "group", 2);
        add(Kind.ROLE_ACTORS, FIRST + 1, "", FIRST + 1, "user", 1);
        keyed(Kind.APPLICATION_ROLES, "jira-software", "Jira Software", "jira-core", "Jira Core");
    }

    private void serviceDesks() {
        add(Kind.SERVICE_DESKS, 1, "Project Gamma", FIRST + 2);
        add(Kind.SERVICE_DESKS, 2, "Project Spare", FIRST + PROJECTS.size());
        add(Kind.REQUEST_TYPES, 1, "Get help", 1, "description", "Anything else");
        add(Kind.REQUEST_TYPES, 2, "Report a fault", 1);
        add(Kind.REQUEST_TYPES, 3, "Order a laptop", 1);
        labels(Kind.ORGANIZATIONS, 1, "Acme", "Zenith", "Spare customer");
    }

    private void agile() {
        add(Kind.FILTERS, FIRST, "Alpha work", 0, "jql", "project = ALPHA ORDER BY Rank ASC", "favourite", true);
        add(Kind.FILTERS, FIRST + 1, "Beta work", 0, "jql", "project = BETA ORDER BY Rank ASC");
        add(Kind.FILTERS, FIRST + 2, "Delta work", 0, "jql", "project = DELTA ORDER BY Rank ASC");
        add(Kind.FILTERS, FIRST + 3, "Alpha bugs", 0, "jql", "project = ALPHA AND issuetype = Bug ORDER BY Rank ASC");
        add(Kind.FILTERS, FIRST + 4, "Gamma work", 0, "jql", "project = GAMMA ORDER BY Rank ASC");
        add(Kind.FILTERS, FIRST + 5, "Open work", 0, "jql", "resolution is EMPTY", "favourite", true);
        add(Kind.BOARDS, 1, "Alpha board", FIRST, "type", "scrum", "filter", FIRST);
        add(Kind.BOARDS, 2, "Beta board", FIRST + 1, "type", "kanban", "filter", FIRST + 1);
        add(Kind.BOARDS, 3, "Delta board", FIRST + 3, "type", "simple", "filter", FIRST + 2);
        add(Kind.BOARDS, 4, "Alpha bug board", FIRST, "type", "scrum", "filter", FIRST + 3);
        add(Kind.BOARDS, 5, "Unmapped board", FIRST + 2, "type", "scrum", "filter", FIRST + 4, "unmapped", true);
        add(Kind.BOARDS, 6, "Private board", FIRST + 2, "type", "scrum", "filter", FIRST + 4, "private", true);
        add(Kind.BOARDS, 7, "Spare board", FIRST + 2, "type", "kanban", "filter", FIRST + 4);
        add(Kind.BOARDS, 8, "Second spare board", FIRST + 2, "type", "kanban", "filter", FIRST + 4);
        add(Kind.SPRINTS, 1, "Sprint 1", 1, "state", "closed", "goal", "Ship a, b and c=d\n* then [rest]", "alsoOn", 4);
        add(Kind.SPRINTS, 2, "Sprint 2, extended", 1, "state", "active", "alsoOn", 4);
        add(Kind.SPRINTS, 3, "Delta sprint", 3, "state", "active", "goal", "Start");
        add(Kind.SPRINTS, 4, "Sprint 3", 1, "state", "future");
    }

    private void administration() {
        keyed(Kind.ADVANCED_SETTINGS, "jira.clone.prefix", "CLONE -", "jira.issue.actions.order", "asc");
        keyed(Kind.NAVIGATOR_COLUMNS, "issuekey", "Key", "summary", "Summary", "status", "Status");
        keyed(
                Kind.PERMISSIONS,
                "BROWSE_PROJECTS",
                "Browse Projects",
                "ADMINISTER",
                "Administer Jira",
                "BULK_CHANGE",
                "Bulk Change");
        keyed(
                Kind.TIME_TRACKING_PROVIDERS,
                "JIRA",
                "JIRA provided time tracking",
                "com.example.timesheets",
                "Timesheets");
        labels(Kind.CONFIGURATION, 1, "pretty");
        labels(Kind.DASHBOARDS, FIRST, "System dashboard", "Team dashboard");
        labels(Kind.WORKFLOWS, 1, "Software workflow", "Spare workflow");
        labels(Kind.AUDIT, 1, "Project created", "User added to group", "Custom field created");
    }

    private void labels(Kind kind, long firstId, String... labels) {
        for (int n = 0; n < labels.length; n++) {
            add(kind, firstId + n, labels[n], 0);
        }
    }

    private void keyed(Kind kind, String... keysAndLabels) {
        for (int n = 0; n < keysAndLabels.length; n += 2) {
            add(kind, n / 2 + 1, keysAndLabels[n + 1], 0, "key", keysAndLabels[n]);
        }
    }

    private void add(Kind kind, long id, String label, long parent, Object... attributes) {
        tables.computeIfAbsent(kind, unused -> new TreeMap<>()).put(id, Item.of(id, label, parent, attributes));
    }
}
