package io.headrace.jira.stream;

import io.headrace.ingest.settings.InvalidSetting;
import io.headrace.ingest.settings.Wildcard;
import java.util.List;
import java.util.Locale;

/** A stream's name as people type it ({@code issue_links}, {@code IssueLinks}), or a wildcard for several. */
record StreamPattern(String typed) {
    private static final String DOMAIN = "domain";

    boolean isName() {
        return new Wildcard(typed).isLiteral();
    }

    boolean matches(String name) {
        if (isName()) {
            return joined(typed).equals(joined(name));
        }
        if (name.startsWith(DOMAIN + ".") && !joined(typed).startsWith(DOMAIN)) {
            return false;
        }
        // A typed separator must be there: issue_* does not mean issues.
        return new Wildcard(separated(typed)).matches(separated(name)) || new Wildcard(typed).matches(joined(name));
    }

    /** The streams meant. Meaning none is a mistake, which is reported under the given key. */
    List<KnownStream> among(List<KnownStream> known, String key) {
        List<KnownStream> meant =
                known.stream().filter(stream -> matches(stream.name())).toList();
        if (meant.isEmpty()) {
            List<String> names = known.stream().map(KnownStream::name).toList();
            throw new InvalidSetting(key, typed, "No stream has such a name." + StreamHints.on(typed, names));
        }
        return meant;
    }

    /** Of two patterns that match a stream, the one with the higher number says more about it. */
    int precision() {
        return isName()
                ? Integer.MAX_VALUE
                : joined(typed).replaceAll("[*%]", "").length();
    }

    private static String separated(String text) {
        return text.replaceAll("(?<=[a-z])(?=[A-Z])|[-_. ]+", "_");
    }

    private static String joined(String text) {
        return text.replaceAll("[-_. ]", "").toLowerCase(Locale.ROOT);
    }
}
