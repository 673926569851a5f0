package io.headrace.jethro.lineage;

import io.headrace.jethro.lineage.Lineage.InputColumn;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table or subquery under the name by which a query refers to it. */
record Relation(String name, List<Output> outputs) {
    record Output(String name, List<InputColumn> inputs) {}

    /** The columns of the relation of this name; of all, if there is no name. */
    static Stream<Output> matching(List<Relation> relations, @Nullable String qualifier) {
        return relations.stream()
                .filter(relation -> qualifier == null || relation.name().equalsIgnoreCase(qualifier))
                .flatMap(relation -> relation.outputs().stream());
    }
}
