package io.headrace.simulator.jira.jql;

import java.util.List;

/** The restriction of a query. */
public sealed interface Condition {
    record And(List<Condition> parts) implements Condition {}

    record Or(List<Condition> parts) implements Condition {}

    record Not(Condition negated) implements Condition {}

    /** The field is in lower case. IN and IS are read as equality with any of the operands. */
    record Clause(String field, Operator operator, List<Operand> operands) implements Condition {}
}
