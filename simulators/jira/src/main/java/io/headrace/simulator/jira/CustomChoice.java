package io.headrace.simulator.jira;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A value of an ordinary custom field, as the issue shows it, as the history logs it, and as it is meant.
 *
 * @param meant each element, as {@link FieldTruth} gives it
 */
record CustomChoice(
        @Nullable Object shown,
        @Nullable String idSide,
        @Nullable String textSide,
        List<FieldTruth.Element> meant) {

    static final CustomChoice EMPTY = new CustomChoice(null, null, null, List.of());

    private static final Instant FIRST_TIME = Instant.parse("2021-02-03T08:00:00Z");

    /** The value that some small numbers stand for. A field that holds one value takes the first. */
    static CustomChoice of(SiteState site, Item field, List<Long> numbers) {
        if (numbers.isEmpty()) {
            return EMPTY;
        }
        Shapes shapes = new Shapes(site);
        long n = numbers.get(0);
        List<Long> options =
                numbers.stream().map(number -> field.id() * 10 + number).toList();
        LongFunction<FieldTruth.Element> option = id -> FieldTruth.element(site, Kind.FIELD_OPTIONS, id);
        return switch (FieldType.of(field)) {
            case TEXT, TEXT_AREA -> plain("Text, " + n, null, "Text, " + n, "Text, " + n);
            case NUMBER -> {
                String number = n / 2 + (n % 2 == 0 ? "" : ".5");
                yield plain(n / 2.0, null, number, number);
            }
            case DATE -> {
                Instant day = FIRST_TIME.plus(Duration.ofDays(n));
                yield plain(
                        format("yyyy-MM-dd", day),
                        format("yyyy-MM-dd", day),
                        format("d/MMM/yy", day),
                        format("yyyy-MM-dd", day));
            }
            case DATE_TIME -> {
                Instant time = FIRST_TIME.plus(Duration.ofMinutes(n));
                yield plain(
                        Timestamps.of(time),
                        format("yyyy-MM-dd'T'HH:mm:ssZ", time),
                        format("d/MMM/yy h:mm a", time),
                        format("yyyy-MM-dd'T'HH:mm:ss'.000Z'", time));
            }
            case SELECT -> single(shapes.embedded(Kind.FIELD_OPTIONS, options.get(0)), option.apply(options.get(0)));
            case USER -> single(shapes.embedded(Kind.USERS, n), FieldTruth.person(site, n));
            case MULTI_SELECT -> {
                List<FieldTruth.Element> chosen =
                        options.stream().map(option::apply).toList();
                yield new CustomChoice(
                        shapes.all(Kind.FIELD_OPTIONS, options),
                        ids(chosen),
                        chosen.stream().map(FieldTruth.Element::text).collect(joining(",")),
                        chosen);
            }
            case MULTI_USER -> {
                List<FieldTruth.Element> people = numbers.stream()
                        .map(user -> FieldTruth.person(site, user))
                        .toList();
                yield new CustomChoice(
                        shapes.all(Kind.USERS, numbers),
                        ids(people),
                        people.stream().map(FieldTruth.Element::text).toList().toString(),
                        people);
            }
            case CASCADING_SELECT -> {
                List<FieldTruth.Element> levels =
                        options.stream().limit(2).map(option::apply).toList();
                Object parent = shapes.embedded(Kind.FIELD_OPTIONS, options.get(0));
                String text = "Parent values: " + level(levels.get(0));
                yield levels.size() == 1
                        ? new CustomChoice(parent, null, text, levels)
                        : new CustomChoice(
                                Json.with(
                                        shapes.of(
                                                Kind.FIELD_OPTIONS,
                                                site.catalogue.get(Kind.FIELD_OPTIONS, options.get(0))),
                                        "child",
                                        shapes.embedded(Kind.FIELD_OPTIONS, options.get(1))),
                                null,
                                text + "Level 1 values: " + level(levels.get(1)),
                                levels);
            }
            case LABELS -> {
                List<String> labels =
                        numbers.stream().map(number -> "tag," + number).toList();
                yield new CustomChoice(
                        labels,
                        null,
                        String.join(" ", labels),
                        labels.stream().map(FieldTruth.Element::of).toList());
            }
            case GROUP -> {
                String name = site.catalogue.get(Kind.GROUPS, 1 + n % 3).label();
                yield plain(shapes.embedded(Kind.GROUPS, 1 + n % 3), null, "[" + name + "]", name);
            }
            default -> throw new IllegalArgumentException(field.label() + " is no ordinary field");
        };
    }

    private static CustomChoice plain(@Nullable Object shown, @Nullable String idSide, String textSide, String meant) {
        return new CustomChoice(shown, idSide, textSide, List.of(FieldTruth.Element.of(meant)));
    }

    private static CustomChoice single(@Nullable Object shown, FieldTruth.Element element) {
        return new CustomChoice(shown, element.id(), element.text(), List.of(element));
    }

    private static String ids(List<FieldTruth.Element> elements) {
        return elements.stream().map(FieldTruth.Element::id).toList().toString();
    }

    private static String level(FieldTruth.Element option) {
        return option.text() + "(" + option.id() + ")";
    }

    private static String format(String pattern, Instant time) {
        return DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH)
                .withZone(ZoneOffset.UTC)
                .format(time);
    }
}
