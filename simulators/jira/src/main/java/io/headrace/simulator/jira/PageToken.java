package io.headrace.simulator.jira;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A token holds the last row's sort values, belongs to one request text, and lasts seven days. */
final class PageToken {
    static final String PARAMETER = "nextPageToken";

    private PageToken() {}

    static String encode(Call call, String scope, long[] key) {
        String plain = scope.hashCode() + ":" + call.site.clock.instant().getEpochSecond() + ":"
                + LongStream.of(key).mapToObj(Long::toString).collect(Collectors.joining(":"));
        return Base64.getEncoder().encodeToString(plain.getBytes(UTF_8));
    }

    /** The position that the call asks to continue after; on the first page, one before every row. */
    static long[] position(Call call, String scope) {
        if (call.body().path(PARAMETER).isNull() && call.site.has(Quirk.NULL_TOKEN_IS_REFUSED)) {
            throw invalid();
        }
        String token = call.text(PARAMETER);
        if (token.isEmpty()) {
            return new long[0];
        }
        long[] parts;
        try {
            parts = Stream.of(new String(Base64.getDecoder().decode(token), UTF_8).split(":"))
                    .mapToLong(Long::parseLong)
                    .toArray();
        } catch (IllegalArgumentException e) {
            throw invalid();
        }
        if (parts.length < 2
                || parts[0] != scope.hashCode()
                || parts[1] + Duration.ofDays(7).toSeconds()
                        < call.site.clock.instant().getEpochSecond()) {
            throw invalid();
        }
        return Arrays.copyOfRange(parts, 2, parts.length);
    }

    /** How many of the rows that fit a page the faults let through. */
    static int delivered(Call call, int rows) {
        return rows > 0 && call.strikes(Fault.Effect.EMPTY_PAGE) ? 0 : call.shortened(rows);
    }

    /** The token to send: null on the last page, unless a fault repeats the one received. */
    static @Nullable String next(Call call, String scope, long[] position, boolean more) {
        if (!call.text(PARAMETER).isEmpty() && call.strikes(Fault.Effect.REPEATED_TOKEN)) {
            return call.text(PARAMETER);
        }
        return more ? encode(call, scope, position) : null;
    }

    static Object attach(Call call, Map<String, @Nullable Object> page, @Nullable String token) {
        if (token != null || call.site.has(Quirk.NULL_TOKEN_ON_LAST_PAGE)) {
            page.put(PARAMETER, token);
        }
        return page;
    }

    private static Refusal invalid() {
        return new Refusal(400, "The provided next page token is invalid or expired.");
    }
}
