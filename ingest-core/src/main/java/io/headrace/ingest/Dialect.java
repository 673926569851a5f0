package io.headrace.ingest;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.regex.Pattern;

/** How a query language writes literals. {@link Parameters#substitute} puts values into a query in no other way. */
public interface Dialect {
    /** Standard SQL's strings, quoted names and comments. */
    Pattern SQL_QUOTES_AND_COMMENTS = Pattern.compile("'[^']*+'|\"[^\"]*+\"|--[^\\n]*+|(?s:/\\*.*?\\*/)");

    /** Strings in either kind of quote, with backslash escapes. */
    Pattern BACKSLASH_QUOTES = Pattern.compile("(?s)'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"");

    /** Quotes and escapes any text. */
    String text(String value);

    String day(LocalDate value);

    String instant(Instant value);

    /** The space keeps a negative number from turning {@code 1-${n}} into a comment. */
    default String number(BigDecimal value) {
        return (value.signum() < 0 ? " " : "") + value.toPlainString();
    }

    default String truth(boolean value) {
        return Boolean.toString(value);
    }

    /** Matches each quoted stretch and each comment of a query. */
    default Pattern quotesAndComments() {
        return SQL_QUOTES_AND_COMMENTS;
    }
}
