package io.headrace.jira.search;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.JiraRequest;
import io.headrace.jira.client.Pager;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * Reads an issue's comments or worklogs. Jira's total can include rows that the account may not see, so the list can
 * end before the total. That is accepted only if it holds all rows that came embedded in the issue, and either the
 * pager confirms the end or three reads give the same rows.
 */
record CountedList(Jira jira, JiraRequest request, String name) {
    private static final int READINGS = 3;

    List<JsonNode> read(JsonNode embedded) {
        List<Set<String>> endedEarly = new ArrayList<>();
        AtomicBoolean exhausted = new AtomicBoolean();
        AtomicInteger total = new AtomicInteger();
        return Pager.startingOver(READINGS, exhausted::get, () -> {
            List<JsonNode> rows = new ArrayList<>();
            exhausted.set(false);
            try {
                (isPaged() ? Pager.offset("/" + name) : Pager.unpaged("/" + name))
                        .checking(reply -> exhausted.set(holdsNothingNew(reply.path(name), rows)))
                        .checking(reply -> total.set(reply.path("total").asInt()))
                        .forEachPage(jira, request, row -> row, rows::addAll);
                if ((rows.isEmpty() || rows.size() < total.get())
                        && !ids(rows.stream()).containsAll(ids(embedded.valueStream()))) {
                    throw new BrokenReply(request + " ended without " + name + " that the issue itself shows");
                }
                return rows;
            } catch (BrokenReply broken) {
                Set<String> ids = ids(rows.stream());
                if (exhausted.get() && ids.containsAll(ids(embedded.valueStream()))) {
                    endedEarly.add(ids);
                }
                if (endedEarly.stream().filter(ids::equals).count() == READINGS) {
                    return rows;
                }
                throw broken;
            }
        });
    }

    private boolean isPaged() {
        return !name.equals("worklogs") || jira.site().isCloud();
    }

    /** Data Center does not page worklogs, and answers a request for more with the same ones. */
    private static boolean holdsNothingNew(JsonNode page, List<JsonNode> rows) {
        return page.isArray() && ids(rows.stream()).containsAll(ids(page.valueStream()));
    }

    private static Set<String> ids(Stream<JsonNode> rows) {
        return rows.map(row -> row.path("id").asText()).collect(toSet());
    }
}
