package io.headrace.jira.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads numbers, which Jira sends now as numbers and now as text. What does not fit is null. */
public final class Numbers {
    private static final Pattern DECIMAL = Pattern.compile("-?\\d{1,40}(\\.\\d{1,40})?([eE][-+]?\\d{1,3})?");

    private Numbers() {}

    public static @Nullable Long int64(JsonNode node) {
        if (node.isNumber()) {
            return node.canConvertToExactIntegral() && node.canConvertToLong() ? node.longValue() : null;
        }
        if (!node.isTextual() || !looksWhole(node.textValue())) {
            return null;
        }
        try {
            return Long.valueOf(node.textValue());
        } catch (NumberFormatException tooLarge) {
            return null;
        }
    }

    public static @Nullable Double float64(JsonNode node) {
        if (!node.isNumber()
                && !(node.isTextual() && DECIMAL.matcher(node.textValue()).matches())) {
            return null;
        }
        double value = node.asDouble();
        return Double.isFinite(value) ? value : null;
    }

    /** Every timestamp passes through here, so ordinary text must not cost an exception. */
    private static boolean looksWhole(String text) {
        for (int i = text.startsWith("-") ? 1 : 0; i < text.length(); i++) {
            if (text.charAt(i) < '0' || text.charAt(i) > '9') {
                return false;
            }
        }
        return !text.isEmpty();
    }
}
