package io.headrace.sandbox.domain;

import static java.util.stream.Collectors.averagingDouble;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingDouble;

import io.headrace.simulator.jira.IssueTruth;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.Kind;
import io.headrace.simulator.jira.ObjectRow;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collector;
import java.util.stream.Stream;

/** An issue on one board, as its own platform knows it. The metrics here owe nothing to the connectors. */
record Ticket(String boardId, boolean story, boolean bug, boolean done, Instant created, Instant resolved) {
    static List<Ticket> of(JiraSimulator jira, int connection) {
        List<ObjectRow> shown = jira.objects().rows("board_issues");
        List<Ticket> tickets = new ArrayList<>();
        for (IssueTruth issue : jira.truth().issues()) {
            List<String> boards = shown.stream()
                    .filter(row -> row.key().get(1).equals(Long.toString(issue.id())))
                    .map(row -> row.key().get(0))
                    .toList();
            for (String board : boards.isEmpty() ? List.of("project-" + projectId(jira, issue)) : boards) {
                tickets.add(new Ticket(
                        "jira:JiraBoard:" + connection + ":" + board,
                        issue.type().equals("Story"),
                        issue.type().equals("Bug"),
                        issue.status().equals("Done"),
                        issue.created(),
                        issue.resolved()));
            }
        }
        return tickets;
    }

    /** Each metric by its heading in the manual, and then by board. */
    static Map<String, Map<String, Double>> metrics(List<Ticket> all) {
        Collector<Ticket, ?, Double> meanDays = averagingDouble(Ticket::days);
        return Map.of(
                "Requirement count", byBoard(all.stream().filter(Ticket::story), summingDouble(ticket -> 1)),
                "Delivery rate", byBoard(all.stream().filter(Ticket::story), averagingDouble(it -> it.done ? 100 : 0)),
                "Lead time", byBoard(all.stream().filter(Ticket::story).filter(Ticket::done), meanDays),
                "Bug age", byBoard(all.stream().filter(Ticket::bug).filter(Ticket::done), meanDays));
    }

    private double days() {
        long minutes = (resolved.getEpochSecond() - created.getEpochSecond()) / 60;
        return minutes / (24.0 * 60);
    }

    private static Map<String, Double> byBoard(Stream<Ticket> tickets, Collector<Ticket, ?, Double> metric) {
        return tickets.collect(groupingBy(Ticket::boardId, metric));
    }

    private static long projectId(JiraSimulator jira, IssueTruth issue) {
        return jira.catalogue().list(Kind.PROJECTS).stream()
                .filter(project -> project.text("key").equals(issue.projectKey()))
                .findFirst()
                .orElseThrow()
                .id();
    }
}
