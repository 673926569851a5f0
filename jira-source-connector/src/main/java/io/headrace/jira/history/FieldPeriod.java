package io.headrace.jira.history;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A period of one of an issue's fields. */
public record FieldPeriod(String fieldId, Notation notation, boolean isStoryPoints, Period period) {

    /** An edit then only closes rows and appends others, so each row keeps its number. */
    private static final Comparator<FieldPeriod> BY_START = Comparator.comparingInt(
                    (FieldPeriod row) -> row.period.start().position())
            .thenComparing(FieldPeriod::fieldId)
            .thenComparing(
                    row -> row.notation == Notation.STATUS || row.notation == Notation.CASCADE ? "" : row.identity());

    /** Marks a period of a field whose changes cannot be told from those of its namesake. */
    public FieldPeriod asInferred() {
        return new FieldPeriod(fieldId, notation, isStoryPoints, period.asInferred());
    }

    /** One numbered object for each period, in the order in which they began. */
    public static List<JsonNode> numbered(Stream<FieldPeriod> periods, JsonNode created) {
        Moment creation = Moment.creation(created);
        List<JsonNode> rows = new ArrayList<>();
        periods.sorted(BY_START)
                .forEachOrdered(row -> rows.add(row.toJson(creation).put("ordinal", rows.size())));
        return rows;
    }

    private String identity() {
        Value value = period.value();
        return notation == Notation.LINK || value.id() == null ? String.valueOf(value.text()) : value.id();
    }

    private ObjectNode toJson(Moment creation) {
        Value value = period.value();
        boolean numeric = isStoryPoints || notation == Notation.NUMBER || notation == Notation.DURATION;
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("fieldId", fieldId)
                .put("id", value.id())
                .put("text", value.text())
                .put("number", numeric ? Notation.number(value.text()) : null)
                .put("isStoryPoints", isStoryPoints)
                .put("inferred", period.inferred())
                .put("warning", value.id() == null && value.text() == null ? "value:invalid" : null)
                .set("start", period.start().notBefore(creation).date());
        Moment end = period.end();
        return end == null ? json : json.set("end", end.notBefore(creation).date());
    }
}
