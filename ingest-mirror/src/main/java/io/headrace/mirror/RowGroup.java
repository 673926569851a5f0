package io.headrace.mirror;

import io.headrace.mirror.ledger.EntryId;
import io.headrace.mirror.ledger.Mark;
import io.headrace.mirror.ledger.Version;
import io.headrace.mirror.row.Row;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * All the rows of one object as the source has them now, which are read and replaced together.
 *
 * @param marks those that the source sets: {@link Mark#UNSETTLED} and {@link Mark#SPILLED}
 * @param rows for each output that has a say. One that is left out keeps what it has
 * @param ifNew how a row is labelled when it is first sent
 * @param headers added to each record but tombstones
 * @param cameDue whether the object was read after the {@link Version#due} that the ledger has
 */
public record RowGroup(
        EntryId id,
        Version version,
        Set<Mark> marks,
        Map<Output, List<Row>> rows,
        BiFunction<Output, Row, Operation> ifNew,
        Map<String, String> headers,
        boolean cameDue) {

    public RowGroup(
            EntryId id,
            Version version,
            Set<Mark> marks,
            Map<Output, List<Row>> rows,
            BiFunction<Output, Row, Operation> ifNew,
            Map<String, String> headers) {
        this(id, version, marks, rows, ifNew, headers, false);
    }

    public RowGroup withRows(Map<Output, List<Row>> other) {
        return new RowGroup(id, version, marks, other, ifNew, headers, cameDue);
    }
}
