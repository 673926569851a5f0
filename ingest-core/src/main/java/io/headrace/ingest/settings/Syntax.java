package io.headrace.ingest.settings;

import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.jspecify.annotations.Nullable;

/** How a text setting is written. A syntax both validates the setting in a {@link ConfigDef} and reads it. */
public final class Syntax<T> implements ConfigDef.Validator {
    public static final Syntax<String> TEXT = of("text", text -> text);

    /** {@code 100000}, {@code 100,000} or {@code 100_000}. */
    public static final Syntax<Integer> WHOLE_NUMBER = of("whole number", Quantities::wholeNumber);

    /** {@code 500ms}, {@code 30 s}, {@code 1h30m}, {@code 2 days}, {@code PT5M} or {@code 0}. */
    public static final Syntax<Duration> DURATION = of("duration", Quantities::duration);

    public static final Syntax<Duration> POSITIVE_DURATION =
            DURATION.where(duration -> !duration.isZero(), "It must be longer than zero.");

    public static final Syntax<Duration> TIMEOUT = DURATION.where(
            duration -> duration.toMillis() > 0 && duration.toDays() <= 7, "It must be between 1ms and 7d.");

    /** {@code 1048576}, {@code 900 KB} or {@code 1.5GiB}. Every unit is a power of 1024. */
    public static final Syntax<Long> BYTES = of("size", Quantities::bytes);

    /** Distinct items between commas, semicolons or line breaks. Quotes protect an item. */
    public static final Syntax<List<String>> LIST = of("list", Lists::parse);

    public static final Syntax<NameFilter> NAME_FILTER =
            of("list of patterns", text -> NameFilter.of(Lists.parse(text)));

    /** A date or a time, in UTC unless it says otherwise. A bare day means its first moment. */
    public static final Syntax<Instant> START_INSTANT = of("date or time", Dates::start);

    /** As {@link #START_INSTANT}, but a bare day means its last moment. */
    public static final Syntax<Instant> END_INSTANT = of("date or time", Dates::inclusiveEnd);

    /** A region such as {@code Europe/Berlin}, or an offset. */
    public static final Syntax<ZoneId> ZONE = of("time zone", Zones::parse);

    /** {@code name=value} pairs, each value typed by how it is written. */
    public static final Syntax<Map<String, Object>> TYPED_PAIRS = of("list of name=value", TypedPairs::parse);

    private final String description;
    private final Function<String, T> parser;
    private final boolean quotesValue;
    private final List<String> choices;

    private Syntax(String description, Function<String, T> parser, boolean quotesValue, List<String> choices) {
        this.choices = choices;
        this.description = description;
        this.parser = parser;
        this.quotesValue = quotesValue;
    }

    /** The parser gets stripped text, and refuses it with an {@link IllegalArgumentException} that names the remedy. */
    public static <T> Syntax<T> of(String description, Function<String, T> parser) {
        return new Syntax<>(description, parser, true, List.of());
    }

    static Syntax<Integer> wholeNumber(int min, int max) {
        String range = max == Integer.MAX_VALUE ? "from " + min : "from " + min + " to " + max;
        return of("whole number " + range, Quantities::wholeNumber)
                .where(number -> number >= min && number <= max, "Write a whole number " + range + ".");
    }

    /** An address, which its errors never quote, since people paste credentials into one. */
    public static Syntax<URI> address(String description, UnaryOperator<String> completion) {
        return new Syntax<>(description, text -> uri(completion.apply(text).replace(" ", "%20")), false, List.of());
    }

    private static URI uri(String text) {
        try {
            URI uri = new URI(text);
            if (String.valueOf(uri.getRawAuthority()).contains("@")
                    || uri.getQuery() != null
                    || uri.getFragment() != null) {
                throw new IllegalArgumentException(
                        "Give only a place here. Credentials and options have their own settings.");
            }
            return uri;
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(e.getReason() + ". Write such a character as %XX.");
        }
    }

    /** One of an enum's constants, whatever the letter case and the separators between its words. */
    public static <E extends Enum<E>> Syntax<E> choice(Class<E> type) {
        E[] constants = type.getEnumConstants();
        List<String> choices = Arrays.stream(constants)
                .map(constant -> constant.name().toLowerCase(Locale.ROOT))
                .toList();
        String names = String.join(", ", choices);
        return of(
                        "one of " + names,
                        text -> Arrays.stream(constants)
                                .filter(constant ->
                                        Spelling.joinWords(constant.name()).equalsIgnoreCase(Spelling.joinWords(text)))
                                .findFirst()
                                .orElseThrow(() -> new IllegalArgumentException("Use one of " + names + ".")))
                .offering(choices);
    }

    /** This syntax, with the values that a Connect UI lists for it. */
    public Syntax<T> offering(List<String> values) {
        return new Syntax<>(description, parser, quotesValue, List.copyOf(values));
    }

    /** Those of the offered values that {@link #where} has not ruled out since. */
    List<String> choices() {
        return choices.stream()
                .filter(choice ->
                        new Problems().attempt(() -> parse("", choice)).isPresent())
                .toList();
    }

    /** This syntax, refusing values that fail a test. */
    public Syntax<T> where(Predicate<T> test, String remedy) {
        return map(value -> {
            if (!test.test(value)) {
                throw new IllegalArgumentException(remedy);
            }
            return value;
        });
    }

    /** This syntax followed by another step, which may refuse with an {@link IllegalArgumentException}. */
    public <R> Syntax<R> map(Function<T, R> step) {
        return new Syntax<>(description, parser.andThen(step), quotesValue, choices);
    }

    /** Reads a setting that is required or has a default. */
    public T get(AbstractConfig config, String key) {
        String text = config.getString(key);
        return parse(key, text == null ? "" : text);
    }

    /** Reads a setting that may be absent or blank. */
    public Optional<T> find(AbstractConfig config, String key) {
        return Optional.ofNullable(config.getString(key))
                .filter(text -> !text.isBlank())
                .map(text -> parse(key, text));
    }

    /** Parses text, or throws an {@link InvalidSetting}. */
    public T parse(String key, String text) {
        try {
            return parser.apply(text.strip());
        } catch (IllegalArgumentException e) {
            throw quotesValue
                    ? new InvalidSetting(key, text, e.getMessage())
                    : new InvalidSetting(key, String.valueOf(e.getMessage()));
        }
    }

    @Override
    public void ensureValid(String key, @Nullable Object value) {
        if (value != null) {
            parse(key, value.toString());
        }
    }

    @Override
    public String toString() {
        return description;
    }
}
