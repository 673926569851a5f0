package io.headrace.ingest.payload;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Base64;
import java.util.Date;
import java.util.List;
import org.apache.kafka.connect.errors.DataException;

/** Writes quoted CSV in UTF-8. Common values go straight into a buffer, as formatters would cost more than gzip does. */
final class CsvWriter implements Flushable {
    private static final int BUFFER_BYTES = 64 * 1024;
    private static final int LONGEST_SCALAR = 40;
    private static final int SECONDS_PER_DAY = 86_400;
    private static final int DATE_LENGTH = "1970-01-01".length();

    private final OutputStream out;
    private final byte[] buffer = new byte[BUFFER_BYTES];
    private int end;
    private long lastDay = Long.MIN_VALUE;
    private byte[] lastDayText = {};

    CsvWriter(OutputStream out) {
        this.out = out;
    }

    /** @param names of the columns, for the message if a value cannot be written */
    void write(List<?> row, List<String> names) throws IOException {
        for (int i = 0; i < row.size(); i++) {
            reserve(LONGEST_SCALAR);
            if (i > 0) {
                put(',');
            }
            Object value = row.get(i);
            // A lone null would make a blank line, which most readers skip.
            if (value != null || row.size() == 1) {
                put('"');
                if (value != null && !putScalar(value) && !putText(text(value))) {
                    throw new DataException("Column " + names.get(i)
                            + " holds half of a surrogate pair, which a CSV file in UTF-8 cannot. Its text may have"
                            + " been cut in the middle of a character. Mend the value, or read the column as bytes.");
                }
                put('"');
            }
        }
        reserve(2);
        put('\r');
        put('\n');
    }

    private static String text(Object value) {
        if (value instanceof String text) {
            return text;
        } else if (value instanceof BigDecimal number) {
            return number.toPlainString();
        } else if (value instanceof byte[] bytes) {
            return Base64.getEncoder().encodeToString(bytes);
        } else if (value instanceof Date time) {
            return Instant.ofEpochMilli(millis(time)).toString();
        }
        return value.toString();
    }

    @SuppressWarnings("JavaUtilDate") // Connect's time types are Dates.
    private static long millis(Date time) {
        return time.getTime();
    }

    /** Writes what {@code toString} would, or returns false for a value that has no short cut. */
    private boolean putScalar(Object value) {
        if (value instanceof Long || value instanceof Integer) {
            long whole = ((Number) value).longValue();
            if (whole >= 0) {
                putWhole(whole);
            }
            return whole >= 0;
        }
        // Up to these sizes, no two numbers of three decimals share a double, or a float.
        if (value instanceof Double number) {
            long thousandths = Math.round(number * 1000);
            return number > 0 && number < 1e7 && thousandths / 1000.0 == number && putThousandths(thousandths);
        }
        if (value instanceof Float number) {
            long thousandths = Math.round(number * 1000.0);
            return number > 0 && number < 1e3 && thousandths / 1000f == number && putThousandths(thousandths);
        }
        return value instanceof Instant time && putTime(time);
    }

    private boolean putThousandths(long thousandths) {
        putWhole(thousandths / 1000);
        put('.');
        int fraction = (int) (thousandths % 1000);
        putDigits(fraction, 3);
        end -= fraction % 100 == 0 ? 2 : fraction % 10 == 0 ? 1 : 0;
        return true;
    }

    private boolean putTime(Instant time) {
        long day = Math.floorDiv(time.getEpochSecond(), SECONDS_PER_DAY);
        if (day != lastDay) {
            if (day < LocalDate.MIN.toEpochDay() || day > LocalDate.MAX.toEpochDay()) {
                return false;
            }
            lastDay = day;
            lastDayText = LocalDate.ofEpochDay(day).toString().getBytes(UTF_8);
        }
        if (lastDayText.length != DATE_LENGTH) {
            return false;
        }
        System.arraycopy(lastDayText, 0, buffer, end, DATE_LENGTH);
        end += DATE_LENGTH;
        int second = Math.floorMod(time.getEpochSecond(), SECONDS_PER_DAY);
        put('T');
        putDigits(second / 3600, 2);
        put(':');
        putDigits(second / 60 % 60, 2);
        put(':');
        putDigits(second % 60, 2);
        int nanos = time.getNano();
        if (nanos > 0) {
            put('.');
            putDigits(nanos, 9);
            end -= nanos % 1_000_000 == 0 ? 6 : nanos % 1000 == 0 ? 3 : 0;
        }
        put('Z');
        return true;
    }

    /** Returns false for text that UTF-8 cannot hold. */
    private boolean putText(String text) throws IOException {
        for (int i = 0; i < text.length(); i++) {
            reserve(LONGEST_SCALAR);
            char c = text.charAt(i);
            if (c >= 0x80) {
                return putEncoded(text.substring(i));
            }
            if (c == '"') {
                put(c);
            }
            put(c);
        }
        return true;
    }

    private boolean putEncoded(String text) throws IOException {
        if (text.codePoints().anyMatch(point -> Character.getType(point) == Character.SURROGATE)) {
            return false;
        }
        for (byte part : text.replace("\"", "\"\"").getBytes(UTF_8)) {
            reserve(LONGEST_SCALAR);
            buffer[end++] = part;
        }
        return true;
    }

    private void putWhole(long number) {
        int digits = 1;
        for (long rest = number / 10; rest > 0; rest /= 10) {
            digits++;
        }
        putDigits(number, digits);
    }

    private void putDigits(long number, int digits) {
        long rest = number;
        for (int i = end + digits - 1; i >= end; i--, rest /= 10) {
            buffer[i] = (byte) ('0' + rest % 10);
        }
        end += digits;
    }

    private void put(char ascii) {
        buffer[end++] = (byte) ascii;
    }

    private void reserve(int bytes) throws IOException {
        if (end + bytes > buffer.length) {
            flush();
        }
    }

    @Override
    public void flush() throws IOException {
        out.write(buffer, 0, end);
        end = 0;
    }
}
