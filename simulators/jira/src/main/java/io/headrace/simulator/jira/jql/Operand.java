package io.headrace.simulator.jira.jql;

import java.util.List;

/** A value in a clause. Quoting matters: it makes digits a key or a period instead of an id or an instant. */
public record Operand(Form form, String text, List<String> arguments) {
    public enum Form {
        BARE,
        QUOTED,
        FUNCTION,
        EMPTY
    }

    public boolean isNumber() {
        return form == Form.BARE && isDigits();
    }

    public boolean isDigits() {
        return !text.isEmpty() && text.length() < 19 && text.chars().allMatch(c -> c >= '0' && c <= '9');
    }

    public boolean calls(String function) {
        return form == Form.FUNCTION && text.equalsIgnoreCase(function);
    }
}
