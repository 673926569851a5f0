package io.headrace.jira.lists;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.Pager;
import io.headrace.jira.client.Refusal;
import io.headrace.jira.jql.Jql;
import io.headrace.jira.objects.Endpoint.Request;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;

/**
 * Reads one list under one parent: whole, or not at all.
 *
 * @param issues limits lists of issues
 */
public record ListReader(Jira jira, Jql issues, Depth depth) {
    private static final int WALKS = 4;
    private static final int GONE = 410;

    public enum Depth {
        /** Just enough to learn whether the account may read the list. */
        SAMPLE,
        WHOLE,
        /** Whole, and making sure that no row was missed because the list moved between two pages. */
        STEADY
    }

    /** Throws a {@link Refusal}, or a {@link BrokenReply} if the list kept moving or its pages did not fit. */
    Pages read(Request request, JsonNode parents) {
        Pages pages;
        try {
            pages = whole(request, parents);
        } catch (Refusal refusal) {
            if (request.fallback() == null || !isUnavailable(refusal)) {
                throw refusal;
            }
            return read(request.fallback(), parents);
        }
        if (request.supplement() != null) {
            pages.addAll(ifAllowed(request.supplement(), parents));
        }
        return pages;
    }

    static boolean isUnavailable(@Nullable ConnectException problem) {
        return problem instanceof Refusal refusal && (refusal.isMissingOrForbidden() || refusal.status() == GONE);
    }

    private Pages ifAllowed(Request request, JsonNode parents) {
        try {
            return whole(request, parents);
        } catch (Refusal refusal) {
            if (!isUnavailable(refusal)) {
                throw refusal;
            }
            return new Pages();
        }
    }

    /**
     * Reads all pages. Paging by offset skips a row only if an earlier row is removed meanwhile. So at {@link
     * Depth#STEADY} the list is read again until a read holds every row of the one before it.
     */
    private Pages whole(Request request, JsonNode parents) {
        AtomicReference<Set<String>> lastWalk = new AtomicReference<>();
        AtomicReference<Pages> walked = new AtomicReference<>(new Pages());
        // A first page that fails has been asked for often enough by the client.
        return Pager.startingOver(WALKS, () -> requireNonNull(walked.get()).count() > 0, () -> {
            Pages pages = new Pages();
            walked.set(pages);
            ListWalk.over(jira, depth == Depth.SAMPLE ? request.firstPage() : request, parents, issues, pages);
            if (depth == Depth.STEADY && request.paging().shifts() && pages.count() > 1) {
                Set<String> found = pages.rows().map(Item::identity).collect(Collectors.toSet());
                Set<String> earlier = lastWalk.getAndSet(found);
                if (earlier == null || !found.containsAll(earlier)) {
                    throw new BrokenReply("the list kept changing while it was read");
                }
            }
            return pages;
        });
    }
}
