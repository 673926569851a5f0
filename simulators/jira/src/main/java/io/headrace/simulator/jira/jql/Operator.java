package io.headrace.simulator.jira.jql;

/** How a clause compares a field with its operands. */
public enum Operator {
    EQUALS,
    NOT_EQUALS,
    LESS,
    AT_MOST,
    GREATER,
    AT_LEAST,
    CONTAINS,
    NOT_CONTAINS;

    public Operator negate() {
        return switch (this) {
            case EQUALS -> NOT_EQUALS;
            case NOT_EQUALS -> EQUALS;
            case LESS -> AT_LEAST;
            case AT_MOST -> GREATER;
            case GREATER -> AT_MOST;
            case AT_LEAST -> LESS;
            case CONTAINS -> NOT_CONTAINS;
            case NOT_CONTAINS -> CONTAINS;
        };
    }

    public boolean isEquality() {
        return this == EQUALS || this == NOT_EQUALS;
    }

    public boolean isTextSearch() {
        return this == CONTAINS || this == NOT_CONTAINS;
    }

    /** Whether the operator accepts the result of comparing the field's value with the operand. */
    public boolean accepts(int comparison) {
        return switch (this) {
            case EQUALS, CONTAINS -> comparison == 0;
            case NOT_EQUALS, NOT_CONTAINS -> comparison != 0;
            case LESS -> comparison < 0;
            case AT_MOST -> comparison <= 0;
            case GREATER -> comparison > 0;
            case AT_LEAST -> comparison >= 0;
        };
    }
}
