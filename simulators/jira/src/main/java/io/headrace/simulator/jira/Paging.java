package io.headrace.simulator.jira;

import static io.headrace.simulator.jira.Json.object;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lists that are paged by offset. An item marked {@code unlisted} is counted, and hidden after the window is cut. */
final class Paging {
    /** The rows of one page, and the size that the server settled on. */
    record Slice<T>(List<T> rows, int startAt, int maxResults, int total, int end) {
        Slice(List<T> rows, int startAt, int maxResults, int total) {
            this(rows, startAt, maxResults, total, startAt + rows.size());
        }

        boolean isLast() {
            return end >= total;
        }

        /** With {@code startAt}, {@code maxResults} and {@code total}, and the rows under this name. */
        Map<String, @Nullable Object> as(String name, Function<T, Object> shape) {
            return object("startAt", startAt, "maxResults", maxResults, "total", total, name, Json.each(rows, shape));
        }
    }

    private Paging() {}

    static <T> Slice<T> slice(Call call, List<T> all, int defaultSize, int cap) {
        int size = Math.min(call.count("maxResults", defaultSize), cap);
        Slice<T> full = slice(all, call.count("startAt", 0), size);
        List<T> window = full.rows().subList(0, call.shortened(full.rows().size()));
        List<T> shown = window.stream()
                .filter(row -> !(row instanceof Item item && item.is("unlisted")))
                .toList();
        return new Slice<>(shown, full.startAt(), size, all.size(), full.startAt() + window.size());
    }

    static <T> Slice<T> slice(List<T> all, int startAt, int size) {
        int from = Math.min(startAt, all.size());
        int end = from + Math.min(size, all.size() - from);
        return new Slice<>(all.subList(from, end), startAt, size, all.size(), end);
    }

    /** The usual page of {@code values}. Its link to the next page names another host. */
    static <T> Map<String, @Nullable Object> values(Call call, List<T> all, int cap, Function<T, Object> shape) {
        return values(call, slice(call, all, 50, cap(call, cap)), shape);
    }

    static <T> Map<String, @Nullable Object> values(Call call, Slice<T> slice, Function<T, Object> shape) {
        call.points += slice.rows().size();
        String next = "https://elsewhere.invalid" + call.request.path() + "?startAt=" + slice.end();
        boolean platform = call.request.path().contains("/rest/api/");
        return Json.with(
                slice.as("values", shape),
                "isLast",
                slice.isLast(),
                "nextPage",
                platform && !slice.isLast() ? next : null);
    }

    static int cap(Call call, int usual) {
        return Math.min(usual, call.site.limit(Limit.LIST_PAGE));
    }
}
