package io.headrace.jira.stream;

import io.headrace.ingest.settings.InvalidSetting;
import io.headrace.ingest.settings.Syntax;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The values given for one of the settings {@code stream.<name>.<suffix>}, where the name may be a wildcard. */
record PerStreamSetting<T>(List<Given<T>> values) {
    static final String PREFIX = "stream.";

    record Given<T>(String key, StreamPattern pattern, T value) {}

    static <T> PerStreamSetting<T> read(Map<String, String> settings, String suffix, Syntax<T> syntax) {
        List<Given<T>> values = new ArrayList<>();
        settings.forEach((key, text) -> {
            if (hasSuffix(key, suffix) && !text.isBlank()) {
                String name = key.substring(PREFIX.length(), key.length() - suffix.length());
                values.add(new Given<>(key, new StreamPattern(name), syntax.parse(key, text)));
            }
        });
        return new PerStreamSetting<>(List.copyOf(values));
    }

    static boolean hasSuffix(String key, String suffix) {
        int start = key.length() - suffix.length();
        return start > PREFIX.length() && key.regionMatches(true, start, suffix, 0, suffix.length());
    }

    /** Refuses a value for no stream at all, or for one named outright against which there is an objection. */
    void check(List<KnownStream> known, Function<KnownStream, Optional<String>> objection) {
        for (Given<T> given : values) {
            List<KnownStream> meant = given.pattern().among(known, given.key());
            Optional<String> reason = given.pattern().isName() ? objection.apply(meant.get(0)) : Optional.empty();
            if (reason.isPresent()) {
                throw new InvalidSetting(given.key(), given.value(), reason.get());
            }
        }
    }

    /** The value whose key names the stream most precisely. */
    Optional<T> of(String stream) {
        List<Given<T>> matching = values.stream()
                .filter(given -> given.pattern().matches(stream))
                .sorted(Comparator.comparingInt(given -> -given.pattern().precision()))
                .toList();
        if (matching.isEmpty()) {
            return Optional.empty();
        }
        Given<T> best = matching.get(0);
        for (Given<T> rival : matching) {
            if (rival.pattern().precision() == best.pattern().precision()
                    && !rival.value().equals(best.value())) {
                throw new InvalidSetting(
                        rival.key(),
                        rival.value(),
                        "'%s' gives the stream %s another value. Remove one of the two.".formatted(best.key(), stream));
            }
        }
        return Optional.of(best.value());
    }
}
