package io.headrace.jira.lists;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.JiraRequest;
import io.headrace.jira.client.Pager;
import io.headrace.jira.objects.Endpoint;
import io.headrace.jira.objects.LogObjects;
import io.headrace.jira.objects.Paging;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads a log oldest first, a bounded part at a time. Jira lists the audit log newest first, so it is read in windows of
 * time, which shrink while they hold too much and grow while they hold little.
 */
public record LogReader(Jira jira, Endpoint.Request log) {
    private static final Logger LOG = LoggerFactory.getLogger(LogReader.class);
    private static final int MOST_IN_A_WINDOW = 5000;
    private static final Duration NARROWEST = Duration.ofSeconds(2);

    private static final class TooMany extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    /** Hands over the entries from a time on. Parts can overlap, and each is in any order within itself. */
    public void read(Instant start, Consumer<List<JsonNode>> parts) {
        if (log.paging() == Paging.FEED) {
            forEachPage(jira, LogObjects.since(log, start), parts);
            return;
        }
        Instant now = jira.now();
        Instant from = start;
        Duration span = Duration.between(from, now).plus(NARROWEST);
        while (true) {
            Instant end = from.plus(span).truncatedTo(ChronoUnit.SECONDS);
            Optional<Instant> to = Optional.of(end).filter(now::isAfter);
            try {
                List<JsonNode> part = window(from, to, span.compareTo(NARROWEST) > 0);
                parts.accept(part);
                if (to.isEmpty()) {
                    return;
                }
                from = end;
                span = part.size() < MOST_IN_A_WINDOW / 3 ? span.multipliedBy(2) : span;
            } catch (TooMany tooMany) {
                span = Collections.max(List.of(span.dividedBy(2), NARROWEST));
            }
        }
    }

    /** The last window has no end, since a node whose clock is ahead dates its entries in the future. */
    private List<JsonNode> window(Instant from, Optional<Instant> to, boolean canShrink) {
        Endpoint.Request since = LogObjects.since(log, from);
        long latest = to.map(Instant::toEpochMilli).orElse(Long.MAX_VALUE);
        List<JsonNode> entries = new ArrayList<>();
        forEachPage(jira, to.map(end -> LogObjects.until(since, end)).orElse(since), page -> {
            for (JsonNode entry : page) {
                long time = LogObjects.timeOf(entry);
                if (time >= from.toEpochMilli() && time <= latest) {
                    entries.add(entry);
                }
            }
            if (canShrink && entries.size() > MOST_IN_A_WINDOW) {
                throw new TooMany();
            }
        });
        return entries;
    }

    /** In Jira's own order. */
    static void forEachPage(Jira jira, Endpoint.Request log, Consumer<List<JsonNode>> pages) {
        JiraRequest request = log.under(Item.TOP.parents());
        if (log.paging() == Paging.FEED) {
            feed(jira, request, log.rows(), (Long) log.parameters().getOrDefault("since", 0L), pages);
            return;
        }
        Pager pager = log.paging() == Paging.AUDIT_OFFSET
                ? Pager.log(log.rows(), "offset")
                : Pager.token(log.rows(), "pageCursor", "/pagingInfo/nextPageCursor");
        pager.forEachPage(jira, request, row -> row, pages);
    }

    /** Pages overlap by a millisecond, since Jira's description leaves open whether {@code since} is inclusive. */
    private static void feed(Jira jira, JiraRequest request, String rows, long start, Consumer<List<JsonNode>> pages) {
        for (long since = start; ; ) {
            JsonNode reply = Pager.page(jira, request.with("since", since), rows);
            pages.accept(reply.at(rows).valueStream().toList());
            if (reply.path("lastPage").asBoolean(true)) {
                return;
            }
            long until = reply.path("until").asLong();
            if (until < since) {
                throw new BrokenReply(request + " went back in time");
            }
            if (until == since) {
                LOG.warn("A whole page of {} has the time {}. Jira offers no way to more of them.", request, until);
            }
            since = Math.max(until - 1, since + 1);
        }
    }
}
