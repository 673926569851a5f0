package io.headrace.jira.client;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.Optional;
import java.util.Set;

/**
 * Decides where a list that is paged by offset ends. Jira's {@code total} can be too high or too low, a page can be
 * short, and some lists cut a window first and then hide rows in it, even all of them. So an end that the rows do not
 * bear out is tested with further requests. A list whose rows and total agree costs none, unless its last page is full.
 */
final class OffsetWalk implements Pager.Walk {
    private static final int MOST_FRUITLESS_PAGES = 20;
    private static final int WINDOWS_AHEAD_OF_A_TOTAL = 10;
    private static final int WINDOWS_AHEAD = 2;

    private final String parameter;
    private final String pageSize;
    private final String lastPage;
    private final boolean isLog;
    private long position;
    private long lastTotal;
    private int window = 1;
    private Set<JsonNode> lastRows = Set.of();
    private boolean lastWasFull;
    private boolean pastTotal;
    private boolean overlapping;
    private boolean askedAgain;
    private int fruitless;

    /** @param isLog whether the list hides no rows, and has a total that counts other entries too */
    OffsetWalk(String parameter, boolean isLog) {
        this(parameter, "maxResults", "isLast", isLog);
    }

    /** Also takes the names under which a reply gives its page size, and says that it is the last. */
    OffsetWalk(String parameter, String pageSize, String lastPage, boolean isLog) {
        this.pageSize = pageSize;
        this.lastPage = lastPage;
        this.parameter = parameter;
        this.isLog = isLog;
    }

    @Override
    public boolean isRepeat(JsonNode row) {
        return lastRows.contains(identity(row));
    }

    @Override
    public Optional<JiraRequest> after(JiraRequest request, JsonNode reply, JsonNode page) {
        boolean fruitful = !page.valueStream().allMatch(this::isRepeat);
        if (pastTotal && !fruitful) {
            return Optional.empty();
        }
        fruitless = fruitful ? 0 : fruitless + 1;
        if (reply.path(parameter).asLong(position) != position || fruitless > MOST_FRUITLESS_PAGES) {
            throw new BrokenReply(request + " gave no more rows for " + parameter + "=" + position);
        }
        JsonNode total = isLog ? MissingNode.getInstance() : reply.path("total");
        if (total.asLong(lastTotal) < lastTotal) {
            throw new BrokenReply("the list of " + request + " shrank while it was read");
        }
        lastTotal = total.asLong(lastTotal);
        boolean more = page.isEmpty() ? afterNothing(request, reply, total) : afterRows(reply, page, total, fruitful);
        return more ? Optional.of(request.with(parameter, position)) : Optional.empty();
    }

    private boolean afterRows(JsonNode reply, JsonNode page, JsonNode total, boolean fruitful) {
        Set<JsonNode> rows = page.valueStream().map(OffsetWalk::identity).collect(toSet());
        window = Math.max(window, page.size());
        // The same rows again: those before them are hidden, and the window holds no others.
        position += rows.equals(lastRows) && !overlapping ? window : page.size();
        lastRows = rows;
        lastWasFull = !overlapping && page.size() == reply.path(pageSize).asInt();
        askedAgain &= !fruitful;
        overlapping = false;
        if (reply.path(lastPage).isBoolean()) {
            return !reply.path(lastPage).asBoolean();
        }
        pastTotal = total.isNumber() && position >= lastTotal && fruitful;
        return !pastTotal || lastWasFull || position > lastTotal;
    }

    private boolean afterNothing(JiraRequest request, JsonNode reply, JsonNode total) {
        if (overlapping) {
            throw new BrokenReply(request + " sent an empty page where it had just sent a row");
        }
        JsonNode isLast = reply.path(lastPage);
        boolean belowTotal = position < lastTotal;
        if (isLast.asBoolean(total.isNumber()) && !belowTotal) {
            return false;
        }
        if (!askedAgain) {
            // A full page hid nothing, so a sound list gives at least its last row once more.
            askedAgain = true;
            overlapping = lastWasFull;
            position -= overlapping ? 1 : 0;
            return true;
        }
        position += Math.max(window, reply.path(pageSize).asInt());
        int ahead = total.isNumber() ? (position < lastTotal ? WINDOWS_AHEAD_OF_A_TOTAL : 0) : WINDOWS_AHEAD;
        boolean more = !isLast.asBoolean(isLog || fruitless > ahead + 1);
        if (!more && lastRows.isEmpty() && lastTotal > 0 && !isLast.asBoolean()) {
            throw new BrokenReply(request + " counts " + lastTotal + " rows and sends none");
        }
        return more;
    }

    private static JsonNode identity(JsonNode row) {
        return row.has("id") ? row.get("id") : row.has("accountId") ? row.get("accountId") : row;
    }
}
