package io.headrace.jira.client;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.HttpURLConnection;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a list to its end, or fails. Rows are named by a JSON pointer such as {@code /values}, empty for a bare array.
 * The page size is a parameter of the request; Jira may send fewer rows than that at any time.
 */
public final class Pager {
    private static final int WALKS = 4;
    private static final int MOST_FRUITLESS_PAGES = 100;

    private final String rows;
    private final Supplier<Walk> walks;
    private final Consumer<JsonNode> check;

    private Pager(String rows, Supplier<Walk> walks, Consumer<JsonNode> check) {
        this.rows = rows;
        this.walks = walks;
        this.check = check;
    }

    private Pager(String rows, Supplier<Walk> walks) {
        this(rows, walks, reply -> {});
    }

    /** Everything comes in one reply. */
    public static Pager single(String rows) {
        return new Pager(rows, () -> (request, reply, page) -> Optional.empty());
    }

    /** Pages by {@code startAt}, until the rows end. {@link OffsetWalk} says how that is told. */
    public static Pager offset(String rows) {
        return offset(rows, "startAt");
    }

    public static Pager offset(String rows, String parameter) {
        return new Pager(rows, () -> new OffsetWalk(parameter, false));
    }

    /** The same, in the words of Service Management's API. */
    public static Pager serviceDesk(String rows) {
        return new Pager(rows, () -> new OffsetWalk("start", "limit", "isLastPage", false));
    }

    /** For a list that Jira sends whole, so that its {@code maxResults} is no sign of a full page. */
    public static Pager unpaged(String rows) {
        return new Pager(rows, () -> new OffsetWalk("startAt", "", "isLast", false));
    }

    /** Pages a log by offset until a page stays empty. Its total counts entries that were not asked for. */
    public static Pager log(String rows, String parameter) {
        return new Pager(rows, () -> new OffsetWalk(parameter, true));
    }

    /** One reply that has a list of rows, for paging of another kind. */
    public static JsonNode page(Jira jira, JiraRequest request, String rows) {
        return single(rows).fetch(jira, request, row -> row).reply();
    }

    /** Pages by {@code nextPageToken}, until there is none. An empty page is not the end. */
    public static Pager token(String rows) {
        return token(rows, "nextPageToken", "/nextPageToken");
    }

    public static Pager token(String rows, String parameter, String tokenPointer) {
        return new Pager(rows, () -> new TokenWalk(parameter, tokenPointer));
    }

    /** Adds a check of each whole reply, which throws {@link BrokenReply} to have that page sent again. */
    public Pager checking(Consumer<JsonNode> check) {
        return new Pager(rows, walks, this.check.andThen(check));
    }

    public List<JsonNode> readAll(Jira jira, JiraRequest request) {
        return readAll(jira, request, row -> row);
    }

    /**
     * Reads every row, starting over a few times if the pages do not fit together.
     *
     * @param rowReader throws {@link BrokenReply} to have the row's page sent again
     * @throws BrokenReply if no walk got through
     */
    public <T> List<T> readAll(Jira jira, JiraRequest request, Function<JsonNode, T> rowReader) {
        return startingOver(request.isBulk() ? 1 : WALKS, () -> {
            List<T> all = new ArrayList<>();
            forEachPage(jira, request, rowReader, all::addAll);
            return all;
        });
    }

    /** Starts a walk over while it throws {@link BrokenReply}, and passes on the last one. */
    public static <T> T startingOver(int mostWalks, Supplier<T> walk) {
        return startingOver(mostWalks, () -> true, walk);
    }

    /** The same, but gives up at once on a failure after which {@code worthRepeating} is false. */
    public static <T> T startingOver(int mostWalks, BooleanSupplier worthRepeating, Supplier<T> walk) {
        for (int walks = 1; ; walks++) {
            try {
                return walk.get();
            } catch (BrokenReply broken) {
                if (walks == mostWalks || !worthRepeating.getAsBoolean()) {
                    throw broken;
                }
            }
        }
    }

    /**
     * Hands over each page as it arrives.
     *
     * @throws BrokenReply if the pages do not fit together: a token came twice, the list lost rows that it had shown, or it
     *     shrank so that a row may have slid onto a page already read. The caller may start over.
     */
    public <T> void forEachPage(
            Jira jira, JiraRequest request, Function<JsonNode, T> rowReader, Consumer<List<T>> consumer) {
        Walk walk = walks.get();
        Optional<JiraRequest> next = Optional.of(request);
        while (next.isPresent()) {
            Page<T> page = fetch(jira, next.get(), rowReader);
            JsonNode listed = page.reply().at(rows);
            List<T> fresh = IntStream.range(0, listed.size())
                    .filter(index -> !walk.isRepeat(listed.get(index)))
                    .mapToObj(page.rows()::get)
                    .toList();
            next = walk.after(request, page.reply(), listed);
            consumer.accept(fresh);
        }
    }

    /** Jira answers 409 when a page takes it too long. */
    private <T> Page<T> fetch(Jira jira, JiraRequest request, Function<JsonNode, T> rowReader) {
        for (int tries = 1; ; tries++) {
            try {
                return jira.call(request, reply -> read(reply, rowReader));
            } catch (Refusal refusal) {
                if (refusal.status() != HttpURLConnection.HTTP_CONFLICT) {
                    throw refusal;
                }
                if (tries == WALKS) {
                    throw new BrokenReply(String.valueOf(refusal.getMessage()));
                }
            }
        }
    }

    private <T> Page<T> read(JsonNode reply, Function<JsonNode, T> rowReader) {
        check.accept(reply);
        List<T> read = new ArrayList<>();
        BrokenReply.requireArray(reply, rows).forEach(row -> read.add(rowReader.apply(row)));
        return new Page<>(reply, read);
    }

    private record Page<T>(JsonNode reply, List<T> rows) {}

    interface Walk {
        /** Whether a row of the page that {@link #after} is about to get was handed over before. */
        default boolean isRepeat(JsonNode row) {
            return false;
        }

        /** The request for the page after this one, if there is one. */
        Optional<JiraRequest> after(JiraRequest request, JsonNode reply, JsonNode page);
    }

    private static final class TokenWalk implements Walk {
        private final String parameter;
        private final String pointer;
        private final Set<String> seen = new HashSet<>();
        private @Nullable JsonNode lastPage;
        private int fruitless;

        TokenWalk(String parameter, String pointer) {
            this.parameter = parameter;
            this.pointer = pointer;
        }

        @Override
        public Optional<JiraRequest> after(JiraRequest request, JsonNode reply, JsonNode page) {
            String token = reply.at(pointer).asText("");
            if (token.isEmpty()) {
                if (!reply.path("isLast").asBoolean(true)) {
                    throw new BrokenReply(request + " announced another page and gave no token for it");
                }
                return Optional.empty();
            }
            fruitless = page.isEmpty() || page.equals(lastPage) ? fruitless + 1 : 0;
            lastPage = page;
            if (fruitless > MOST_FRUITLESS_PAGES) {
                throw new BrokenReply(request + " keeps giving page tokens and no more rows");
            }
            if (!seen.add(token)) {
                throw new BrokenReply(request + " gave the same page token twice");
            }
            return Optional.of(request.with(parameter, token));
        }
    }
}
