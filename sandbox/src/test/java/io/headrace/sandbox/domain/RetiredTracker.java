package io.headrace.sandbox.domain;

import io.headrace.sandbox.cluster.Project;
import io.headrace.sandbox.jethro.SampleWarehouse;
import io.headrace.simulator.jethro.JethroServer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** An old tracker's export in Jethro, and the queries that bring it into the domain layer. */
final class RetiredTracker implements AutoCloseable {
    static final Map<String, String> QUERIES = Map.of(
            "issues",
            "SELECT number AS id, opened AS created_date, closed AS resolution_date, owner AS assignee_id,"
                    + " CASE WHEN kind = 'wish' THEN 'REQUIREMENT' WHEN kind = 'fault' THEN 'BUG' ELSE 'TASK' END AS type,"
                    + " CASE WHEN closed IS NULL THEN 'TODO' ELSE 'DONE' END AS status FROM tickets",
            "board_issues",
            "SELECT team AS board_id, number AS issue_id FROM tickets",
            "boards",
            "SELECT DISTINCT team AS id FROM tickets",
            "accounts",
            "SELECT DISTINCT owner AS id FROM tickets");

    private static final List<String> KINDS = List.of("wish", "fault", "chore");

    private final SampleWarehouse warehouse = new SampleWarehouse(JethroServer.start());
    private final List<Ticket> tickets = new ArrayList<>();

    RetiredTracker(int size) {
        warehouse
                .server()
                .load("CREATE TABLE tickets (number BIGINT, team INTEGER, owner VARCHAR, kind VARCHAR,"
                        + " opened TIMESTAMP(6), closed TIMESTAMP(6))");
        for (int number = 1; number <= size; number++) {
            String kind = KINDS.get(number % 3);
            int team = number % 2;
            Instant opened = Instant.parse("2019-03-01T08:00:00Z").plus(Duration.ofHours(7L * number));
            Instant closed = number % 5 < 2 ? null : opened.plusSeconds(1_234L * number * number);
            warehouse
                    .server()
                    .load("INSERT INTO tickets VALUES (%d, %d, 'user%d', '%s', %s, %s)"
                            .formatted(number, team, number % 4, kind, literal(opened), literal(closed)));
            tickets.add(new Ticket(
                    "jethro:JethroBoard:1:" + team,
                    kind.equals("wish"),
                    kind.equals("fault"),
                    closed != null,
                    opened,
                    closed));
        }
    }

    List<Ticket> tickets() {
        return List.copyOf(tickets);
    }

    Map<String, String> config(String table) {
        Map<String, String> config = warehouse.pointHere(Project.sampleConfig("jethro-import.json"));
        config.keySet()
                .removeAll(List.of("split.by", "num.splits", "tasks.max", "key.columns", "exactly.once.support"));
        config.putAll(Map.of("reference.name", "tracker", "domain.entity", table, "import.query", QUERIES.get(table)));
        return config;
    }

    private static String literal(Instant time) {
        return time == null ? "NULL" : "'" + time.toString().replace("Z", "") + "'";
    }

    @Override
    public void close() {
        warehouse.close();
    }
}
