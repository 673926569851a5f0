package io.headrace.jira.history;

import com.fasterxml.jackson.databind.node.TextNode;
import io.headrace.jira.field.CustomField;
import io.headrace.jira.json.Numbers;
import io.headrace.jira.json.Times;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The ways in which a history writes a field's value, as an id side and a text side. */
public enum Notation {
    /** One id and its name. */
    REFERENCE,
    /** As a reference, but each logged move starts a new stay. */
    STATUS,
    /** An issue's id and its key. */
    ISSUE,
    TEXT,
    NUMBER,
    /** Seconds, where 0 is the same as none. */
    DURATION,
    DAY,
    TIME,
    CASCADE,
    /** A whole list, joined by spaces. */
    WORDS,
    /** A whole list of ids, and one of their names. */
    LIST,
    /** A whole list of names in brackets. */
    NAMES,
    /** One element that was added or removed. */
    ELEMENT,
    /** As an element, with the other issue's key and a sentence that names the relation. */
    LINK;

    private static final DateTimeFormatter UTC_MILLIS =
            new DateTimeFormatterBuilder().appendInstant(3).toFormatter(Locale.ROOT);
    private static final Pattern LEVELS = Pattern.compile(
            "Parent values: (.*?)\\((\\d+)\\)(?:\\s*Level 1 values: (.*)\\((\\d+)\\))?\\s*", Pattern.DOTALL);
    /** Options are joined by a bare comma, and sprints by one with a space. A name seldom starts in lower case. */
    private static final List<Pattern> SEPARATORS =
            Stream.of(",(?! )", ", ", ", (?!\\p{Ll})").map(Pattern::compile).toList();

    private static final int DAY_LENGTH = "yyyy-MM-dd".length();

    /** Decided by the field list, since the look of a value misleads. */
    public static Notation of(CustomField field) {
        return switch (field.kind()) {
            case NUMBER, STORY_POINTS, SATISFACTION -> NUMBER;
            case DATE -> DAY;
            case DATE_TIME -> TIME;
            case CASCADING_OPTION -> CASCADE;
            case LABEL -> WORDS;
            case SPRINT -> LIST;
            case EPIC_LINK, PARENT_LINK -> ISSUE;
            case TEXT, USER_TEXT -> field.isList() ? LIST : TEXT;
            default -> String.valueOf(field.type()).contains("group") ? NAMES : field.isList() ? LIST : REFERENCE;
        };
    }

    /** The one spelling of a time that is given as text. */
    public static String spell(Instant time) {
        return UTC_MILLIS.format(time);
    }

    /** A number in its one spelling; null if the text is none. Some servers write a decimal comma. */
    public static @Nullable String number(@Nullable String text) {
        if (text == null) {
            return null;
        }
        String plain = text.lastIndexOf(',') > text.lastIndexOf('.') && text.indexOf(',') == text.lastIndexOf(',')
                ? text.strip().replace(".", "").replace(',', '.')
                : text.strip().replace(",", "");
        return Numbers.float64(TextNode.valueOf(plain)) == null
                ? null
                : new BigDecimal(plain).stripTrailingZeros().toPlainString();
    }

    boolean logsElements() {
        return this == ELEMENT || this == LINK;
    }

    boolean isSame(Value left, Value right) {
        String one = String.valueOf(left.text());
        String other = String.valueOf(right.text());
        // Two issues can be linked in several ways, and the sentence's first words follow the language.
        return left.isSame(right) && (this != LINK || one.endsWith(other) || other.endsWith(one));
    }

    /**
     * The values on one side of a change.
     *
     * @param names by id, as far as they are known. A list's names cannot always be split without them
     */
    List<Value> read(@Nullable String id, @Nullable String text, Map<String, String> names) {
        return switch (this) {
            case STATUS -> List.of(new Value(id, text));
            case REFERENCE, ELEMENT -> Value.of(id, text);
            case ISSUE ->
                id != null && !id.matches("\\d+") ? Value.of(null, text != null ? text : id) : Value.of(id, text);
            case LINK -> Value.of(id, text == null ? null : text.replaceFirst("(?i)^This (issue|work item) ", ""));
            case TEXT -> Value.of(null, text);
            case NUMBER, DURATION, DAY, TIME -> typed(id, text);
            case CASCADE -> levels(id, text);
            case WORDS -> unnumbered(text == null ? List.of() : List.of(text.split(" ")));
            case NAMES -> unnumbered(split(text));
            case LIST -> list(id, text, names);
        };
    }

    /** An element of the issue's own field, in the spelling that {@link #read} gives. */
    List<Value> ofIssue(Value value) {
        return switch (this) {
            case NUMBER, DURATION, DAY, TIME -> typed(null, value.text());
            case NAMES -> Value.of(null, value.text());
            default -> List.of(value);
        };
    }

    /** What cannot be parsed is a value without text, so that SQL can cast every text. */
    private List<Value> typed(@Nullable String id, @Nullable String text) {
        if (id == null && text == null) {
            return List.of();
        }
        String ofId = id == null ? null : parse(id);
        String parsed = ofId != null || text == null ? ofId : parse(text);
        return this == DURATION && "0".equals(parsed) ? List.of() : List.of(new Value(null, parsed));
    }

    private @Nullable String parse(String text) {
        if (this == DAY) {
            return Objects.toString(
                    Times.day(TextNode.valueOf(text.substring(0, Math.min(text.length(), DAY_LENGTH)))), null);
        } else if (this == TIME) {
            Instant time = Times.instant(TextNode.valueOf(text));
            // The history has no milliseconds.
            return time == null ? null : spell(time.truncatedTo(ChronoUnit.SECONDS));
        }
        return number(text);
    }

    private static List<Value> levels(@Nullable String id, @Nullable String text) {
        Matcher levels = LEVELS.matcher(String.valueOf(text));
        return levels.matches()
                ? Stream.of(1, 3)
                        .flatMap(name -> Value.of(levels.group(name + 1), levels.group(name)).stream())
                        .toList()
                : Value.of(id, text);
    }

    private static List<Value> list(@Nullable String idSide, @Nullable String text, Map<String, String> names) {
        List<String> ids = split(idSide).stream()
                .map(String::strip)
                .filter(id -> !id.isEmpty())
                .toList();
        // Only people's names are in brackets, and they have a space after each comma. An option may be "[a]".
        boolean bracketed =
                idSide != null && idSide.startsWith("[") && !ids.stream().allMatch(id -> id.matches("\\d{1,18}"));
        List<String> parts = bracketed ? split(text) : text == null ? List.of() : List.of(text.split(",", -1));
        if (ids.isEmpty()) {
            return unnumbered(split(text));
        }
        ToIntFunction<String> width = id ->
                parts.size() == ids.size() ? 1 : names.getOrDefault(id, "").split(",", -1).length;
        int spare = parts.size() - ids.stream().mapToInt(width).sum();
        List<String> unknown = ids.stream().filter(id -> !names.containsKey(id)).toList();
        String widest = ids.size() == 1 ? ids.get(0) : unknown.size() == 1 && spare > 0 ? unknown.get(0) : null;
        if (parts.isEmpty() || (spare != 0 && widest == null)) {
            return guessed(ids, String.join(",", parts), names);
        }
        List<Value> values = new ArrayList<>();
        int start = 0;
        for (String id : ids) {
            int end = start + width.applyAsInt(id) + (id.equals(widest) ? spare : 0);

            values.add(new Value(id, String.join(",", parts.subList(start, end)).strip()));
            start = end;
        }
        return values;
    }

    /** Takes the first separator that gives each id a name. Failing that, an id has a name only if it is known. */
    private static List<Value> guessed(List<String> ids, String text, Map<String, String> names) {
        Optional<List<String>> parts = SEPARATORS.stream()
                .map(separator -> List.of(separator.split(text)))
                .filter(split -> !text.isEmpty() && split.size() == ids.size())
                .findFirst();
        return IntStream.range(0, ids.size())
                .mapToObj(n -> new Value(
                        ids.get(n), parts.isPresent() ? parts.get().get(n).strip() : names.get(ids.get(n))))
                .toList();
    }

    private static List<String> split(@Nullable String list) {
        if (list == null) {
            return List.of();
        }
        boolean bracketed = list.startsWith("[") && list.endsWith("]");
        return List.of((bracketed ? list.substring(1, list.length() - 1) : list).split(",", -1));
    }

    private static List<Value> unnumbered(List<String> texts) {
        return texts.stream()
                .map(String::strip)
                .filter(text -> !text.isEmpty())
                .map(text -> new Value(null, text))
                .toList();
    }
}
