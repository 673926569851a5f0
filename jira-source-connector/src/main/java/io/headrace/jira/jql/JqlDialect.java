package io.headrace.jira.jql;

import io.headrace.ingest.Dialect;
import java.time.Instant;
import java.time.LocalDate;
import java.util.regex.Pattern;

/** How parameters are written into JQL. */
enum JqlDialect implements Dialect {
    INSTANCE;

    @Override
    public String text(String value) {
        return Jql.quote(value);
    }

    /** Jira reads it in the account's time zone, as it would if a person had typed it. */
    @Override
    public String day(LocalDate value) {
        return Jql.quote(value.toString());
    }

    @Override
    public String instant(Instant value) {
        return Long.toString(value.toEpochMilli());
    }

    @Override
    public Pattern quotesAndComments() {
        return BACKSLASH_QUOTES;
    }
}
