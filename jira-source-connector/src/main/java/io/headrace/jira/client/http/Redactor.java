package io.headrace.jira.client.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import okhttp3.FormBody;
import okhttp3.Request;
import okio.ByteString;

/** Takes the secrets of a request out of what a server says about it, whole or in part, plain or encoded. */
final class Redactor {
    private static final String REMOVED = "[removed]";
    private static final Set<String> SECRET_FIELDS = Set.of("client_secret", "refresh_token");
    private static final Pattern WORD = Pattern.compile("\\S+");
    private static final Pattern ESCAPE =
            Pattern.compile("&#[xX](\\p{XDigit}{1,4});|\\\\u(\\p{XDigit}{4})|&#(\\d{1,5});");

    /** So many letters and digits of a secret in a row give it away. */
    private static final int PIECE = 16;

    /** A shorter secret could be part of an ordinary word, so it counts only on its own. */
    private static final int SHORTEST_PIECE = 6;

    private final List<String> secrets = new ArrayList<>();
    private final Set<String> pieces = new HashSet<>();

    Redactor(Request request, Optional<ProxySettings> proxy) {
        Optional.ofNullable(request.header("Authorization")).ifPresent(this::addHeader);
        proxy.flatMap(ProxySettings::authorization).ifPresent(header -> addHeader(header.value()));
        if (request.body() instanceof FormBody form) {
            IntStream.range(0, form.size())
                    .filter(field -> SECRET_FIELDS.contains(form.name(field)))
                    .forEach(field -> add(form.value(field)));
        }
    }

    String clean(String text) {
        String cleaned = WORD.matcher(text)
                .replaceAll(word -> Matcher.quoteReplacement(reveals(word.group()) ? REMOVED : word.group()));
        // A secret with spaces in it spans words, and a wrapped one leaves a short end behind.
        return reveals(cleaned) || (!cleaned.equals(text) && text.contains("\n")) ? REMOVED : cleaned;
    }

    private void addHeader(String header) {
        String credentials = header.substring(header.indexOf(' ') + 1);
        add(credentials);
        ByteString pair = header.startsWith("Basic ") ? ByteString.decodeBase64(credentials) : null;
        if (pair != null) {
            add(pair.utf8().substring(pair.utf8().indexOf(':') + 1));
        }
    }

    private void add(String secret) {
        secrets.add(secret);
        addPieces(secret);
        ByteString bytes = ByteString.encodeUtf8(secret);
        addPieces(HexFormat.of().formatHex(bytes.toByteArray()));
        // Inside a longer text, Base64 has three spellings, depending on where the secret starts.
        for (int skipped = 0; skipped < Math.min(3, bytes.size()); skipped++) {
            addPieces(bytes.substring(skipped, bytes.size() - (bytes.size() - skipped) % 3)
                    .base64());
        }
    }

    private void addPieces(String spelling) {
        String letters = letters(spelling);
        int length = Math.min(PIECE, letters.length());
        for (int start = 0; length >= SHORTEST_PIECE && start + length <= letters.length(); start++) {
            pieces.add(letters.substring(start, start + length));
        }
    }

    private boolean reveals(String text) {
        return Stream.iterate(text, Redactor::unescaped)
                .limit(3)
                .distinct()
                .anyMatch(spelling -> pieces.stream().anyMatch(letters(spelling)::contains)
                        || secrets.stream().anyMatch(secret -> standsAlone(secret, spelling)));
    }

    private static boolean standsAlone(String secret, String text) {
        return text.contains(secret)
                && Pattern.compile("(?<!\\p{Alnum})" + Pattern.quote(secret) + "(?!\\p{Alnum})")
                        .matcher(text)
                        .find();
    }

    private static String letters(String text) {
        return text.replaceAll("&(amp|lt|gt|quot|apos);|[^\\p{L}\\p{N}]", "");
    }

    /** Undoes one layer of the escapes of URLs, HTML and JSON. */
    private static String unescaped(String text) {
        return ESCAPE.matcher(URLDecoder.decode(text.replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8))
                .replaceAll(escape -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(
                        escape.group().replaceAll("\\P{XDigit}", ""), escape.group(3) == null ? 16 : 10))));
    }
}
