package io.headrace.simulator.jira.jql;

import java.util.List;

/** A parsed query. With no restriction, {@code where} is an empty conjunction. */
public record Query(Condition where, List<Sort> orderBy) {
    public record Sort(String field, boolean descending) {}

    public boolean bounded() {
        return !(where instanceof Condition.And and && and.parts().isEmpty());
    }
}
