package io.headrace.simulator.jira;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.Base64;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** An HTTP request. The target is the encoded path and query; header names are in lower case. */
public record Request(String method, String target, Map<String, String> headers, String body) {
    public static Request of(String method, String target, Map<String, String> headers, String body) {
        Map<String, String> lowerCase = new HashMap<>();
        headers.forEach((name, value) -> lowerCase.put(name.toLowerCase(Locale.ROOT), value));
        return new Request(method, target, lowerCase, body);
    }

    public static Request get(String target) {
        return new Request("GET", target, Map.of(), "");
    }

    public static Request post(String target, String json) {
        return new Request("POST", target, Map.of("content-type", "application/json"), json);
    }

    /** With basic credentials that either deployment accepts. */
    public Request signedIn() {
        return basic(Accounts.EMAIL, Accounts.API_TOKEN);
    }

    public Request basic(String user, String secret) {
        return with(
                "Authorization", "Basic " + Base64.getEncoder().encodeToString((user + ":" + secret).getBytes(UTF_8)));
    }

    public Request bearer(String token) {
        return with("Authorization", "Bearer " + token);
    }

    public Request with(String header, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header.toLowerCase(Locale.ROOT), value);
        return new Request(method, target, more, body);
    }

    /** The header's value, or empty text. */
    public String header(String name) {
        return headers.getOrDefault(name.toLowerCase(Locale.ROOT), "");
    }

    public String path() {
        int query = target.indexOf('?');
        return query < 0 ? target : target.substring(0, query);
    }

    /** The query's parameters; the values of a repeated one are joined by commas. */
    public Map<String, String> query() {
        int query = target.indexOf('?');
        return query < 0 ? Map.of() : decodeForm(target.substring(query + 1));
    }

    static Map<String, String> decodeForm(String encoded) {
        Map<String, String> parameters = new HashMap<>();
        for (String pair : encoded.split("&", -1)) {
            String[] parts = pair.split("=", 2);
            String value = parts.length == 2 ? URLDecoder.decode(parts[1], UTF_8) : "";
            parameters.merge(URLDecoder.decode(parts[0], UTF_8), value, (first, second) -> first + "," + second);
        }
        return parameters;
    }
}
