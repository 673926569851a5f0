package io.headrace.jira.history;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.json.Times;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A point in an issue's history.
 *
 * @param position tells apart edits of one instant: the ordinal of the entry's first change, or -1 for the creation
 * @param date as Jira sent it
 */
public record Moment(int position, JsonNode date, @Nullable Instant time) {

    public static Moment creation(JsonNode date) {
        return new Moment(-1, date, Times.instant(date));
    }

    static Moment of(Change change) {
        return new Moment(change.ordinal() - change.item(), change.history().path("created"), change.created());
    }

    boolean isAfter(@Nullable Instant other) {
        return time != null && other != null && time.isAfter(other);
    }

    /** An imported issue can have history from before its creation, or without a date. */
    Moment notBefore(Moment creation) {
        return time == null || creation.isAfter(time) ? new Moment(position, creation.date, creation.time) : this;
    }
}
