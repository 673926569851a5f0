package io.headrace.jethro.database;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells databases apart by their URLs, whatever form those have. */
public final class DatabaseLocation {
    /** Options that cannot lead to other rows. Any other might, so it counts. */
    private static final Pattern HARMLESS_OPTION = Pattern.compile(
            "(?i)[?&;](?:user(?:name)?|[\\w.]*(?:password|pwd|secret|token"
                    + "|ssl|encrypt|trust|timeout|keepalive|applicationname|prepare|fetch|cache)[\\w.]*)=(?:\\{[^}]*}|[^&;]*)");

    /** In these databases, the user decides which schema a plain table name means. */
    private static final Pattern SCHEMA_BY_USER = Pattern.compile("(?i)jdbc:(?:oracle|db2|derby|sqlserver|hsqldb):");

    private static final Pattern USER_OPTION = Pattern.compile("(?i)[?&;]user(?:name)?=([^&;]*)");

    private DatabaseLocation() {}

    /** Differs for another server, database, schema or file. Hash it: an unknown option may hold a secret. */
    public static String of(ConnectionSettings settings) {
        String url = settings.url().forDriver();
        List<String> users = SCHEMA_BY_USER.matcher(url).lookingAt()
                ? Stream.concat(
                                settings.username().stream(),
                                USER_OPTION.matcher(url).results().map(option -> option.group(1)))
                        .toList()
                : List.of();
        return HARMLESS_OPTION.matcher(url).replaceAll("").replace('?', '&') + users;
    }
}
