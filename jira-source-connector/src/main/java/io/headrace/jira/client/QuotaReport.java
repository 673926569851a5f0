package io.headrace.jira.client;

import java.util.Comparator;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okhttp3.Headers;

/** What a reply's headers say about the hourly quota. Jira may leave out any part. */
record QuotaReport(OptionalLong quota, OptionalLong remaining, OptionalLong secondsLeft, boolean nearLimit) {
    private static final long HOUR = 3600;
    private static final Pattern COMMA = Pattern.compile(",");
    private static final Pattern PARAMETER = Pattern.compile(";\\s*(\\w+)=(\\d{1,9})\\s*(?=;|$)");

    /** Other entries, such as those for bursts, have a shorter window. */
    static QuotaReport of(Headers headers) {
        Optional<String> policy = entries(headers, "RateLimit-Policy")
                .filter(entry -> number(entry, "w").orElse(0) == HOUR
                        && number(entry, "q").orElse(0) > 0)
                .min(Comparator.comparingLong(entry -> number(entry, "q").orElseThrow()));
        String state = entries(headers, "RateLimit")
                .filter(entry -> policy.map(hourly -> name(hourly).equals(name(entry)))
                        .orElseGet(() -> name(entry).contains("quota")))
                .findFirst()
                .orElse("");
        return new QuotaReport(
                number(policy.orElse(""), "q"),
                number(state, "r"),
                number(state, "t").stream().filter(seconds -> seconds <= HOUR).findAny(),
                "true".equalsIgnoreCase(headers.get("X-RateLimit-NearLimit")));
    }

    /** The prefix marks a limit that is announced and not yet enforced. */
    private static Stream<String> entries(Headers headers, String name) {
        return Stream.of(name, "Beta-" + name)
                .flatMap(header -> headers.values(header).stream())
                .flatMap(COMMA::splitAsStream);
    }

    private static String name(String entry) {
        return entry.split(";", 2)[0].strip();
    }

    private static OptionalLong number(String entry, String key) {
        return PARAMETER
                .matcher(entry)
                .results()
                .filter(found -> found.group(1).equals(key))
                .mapToLong(found -> Long.parseLong(found.group(2)))
                .findFirst();
    }
}
