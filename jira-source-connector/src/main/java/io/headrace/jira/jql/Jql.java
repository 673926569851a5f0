package io.headrace.jira.jql;

import static java.util.stream.Collectors.joining;

import io.headrace.jira.client.Site;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/**
 * An immutable query: clauses that must all hold, and an order.
 *
 * <p>Dates are written as epoch milliseconds, because Jira reads a quoted date in the account's time zone. They are
 * widened to whole minutes, so that the result is the same however finely the site compares them.
 */
public final class Jql {
    private static final Jql ALL = new Jql(List.of(), "");
    /** True of every issue. Cloud refuses a query without any restriction. */
    private static final String ANY_ISSUE = "project is not EMPTY";

    private final List<String> clauses;
    private final String order;

    private Jql(List<String> clauses, String order) {
        this.clauses = clauses;
        this.order = order;
    }

    /** Every issue. */
    public static Jql all() {
        return ALL;
    }

    /**
     * A query written by a person, without its ORDER BY and in brackets, so that an OR in it stays in it.
     *
     * @throws IllegalArgumentException if its quotes or brackets do not match
     */
    public static Jql of(String text) {
        String condition = JqlText.parse(text).condition();
        return condition.isEmpty() ? ALL : clause("(" + condition + ")");
    }

    /** These issues. The ids stay bare, since Jira reads a quoted number as a key. */
    public static Jql idIn(Collection<Long> ids) {
        return among("id", ids.stream().map(String::valueOf).toList());
    }

    /** Issues whose field, named by the code and not by a user, has one of these values. */
    public static Jql in(String field, Collection<String> values) {
        return among(field, values.stream().map(Jql::quote).toList());
    }

    /** A text as a JQL literal. */
    public static String quote(String value) {
        StringBuilder literal = new StringBuilder("\"");
        for (int i = 0; i < value.length(); i++) {
            char character = value.charAt(i);
            if (character == '"' || character == '\\') {
                literal.append('\\').append(character);
            } else if (Character.isISOControl(character)) {
                literal.append(String.format("\\u%04x", (int) character));
            } else {
                literal.append(character);
            }
        }
        return literal.append('"').toString();
    }

    /** Both conditions, in this query's order. */
    public Jql and(Jql other) {
        return new Jql(Stream.concat(clauses.stream(), other.clauses.stream()).toList(), order);
    }

    /** Created at or after the start of that minute. */
    public Jql createdFrom(Instant from) {
        return and(clause("created >= " + floor(from)));
    }

    /** Created before that time, rounded up to a minute. */
    public Jql createdBefore(Instant end) {
        return and(clause("created < " + ceiling(end)));
    }

    /** Updated at or after the start of that minute. */
    public Jql updatedFrom(Instant from) {
        return and(clause("updated >= " + floor(from)));
    }

    /** Updated before that time, rounded up to a minute. */
    public Jql updatedBefore(Instant end) {
        return and(clause("updated < " + ceiling(end)));
    }

    /** Replaces the order, given as in {@code created ASC, key ASC}. */
    public Jql orderBy(String order) {
        return new Jql(clauses, order);
    }

    /** Replaces the order with one that edits do not disturb, so that no issue moves between pages. */
    public Jql oldestFirst() {
        return orderBy("created ASC, key ASC");
    }

    /** The text to send to this site. */
    public String render(Site site) {
        return (clauses.isEmpty() && site.isCloud() ? new Jql(List.of(ANY_ISSUE), order) : this).toString();
    }

    @Override
    public String toString() {
        String condition = String.join(" AND ", clauses);
        return order.isEmpty() ? condition : (condition + " ORDER BY " + order).strip();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Jql that && clauses.equals(that.clauses) && order.equals(that.order);
    }

    @Override
    public int hashCode() {
        return 31 * clauses.hashCode() + order.hashCode();
    }

    private static Jql among(String field, List<String> literals) {
        if (literals.isEmpty()) {
            throw new IllegalArgumentException("JQL has no empty list, as needed for " + field);
        }
        return clause(literals.stream().collect(joining(", ", field + " in (", ")")));
    }

    private static Jql clause(String clause) {
        return new Jql(List.of(clause), "");
    }

    private static long floor(Instant time) {
        return time.truncatedTo(ChronoUnit.MINUTES).toEpochMilli();
    }

    private static long ceiling(Instant time) {
        return floor(time.plus(1, ChronoUnit.MINUTES).minusNanos(1));
    }
}
