package io.headrace.mirror;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.headrace.mirror.ledger.Change;
import io.headrace.mirror.ledger.Entry;
import io.headrace.mirror.ledger.RowMark;
import io.headrace.mirror.ledger.Sent;
import io.headrace.mirror.ledger.SentRows;
import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * The comparison for a stream that {@linkplain KeyedStream#appends only appends}. The ledger keeps just an owner's
 * latest keys, and whatever is older than all of a full set of them counts as sent.
 *
 * @param sent the keys that the ledger has
 */
public record AppendedRows(SentRows sent) {
    /** A row that turns up late is still sent if fewer than this many later ones went before it. */
    private static final int KEYS_KEPT = 16;

    /** In place of a hash, since these rows never change. It is no {@link RowMark}. */
    private static final int SENT = 1;

    /** What an entry has of a stream that only appends. */
    public static AppendedRows of(Entry entry, String stream) {
        return new AppendedRows((SentRows) entry.rows().getOrDefault(stream, SentRows.NONE));
    }

    /** Whether there are rows, and all are from before this time. */
    public boolean endBefore(Instant time) {
        return !sent.isEmpty() && sent.hashes().keySet().stream().allMatch(key -> timeOf(key) < time.toEpochMilli());
    }

    /** The rows that are new, and the others too if the stream is to be sent again. */
    List<Send> due(Output output, List<Row> present) {
        boolean again = sent.has(RowMark.RESEND) || sent.has(RowMark.EXPOSED);
        long earliest = earliestKept(sent.hashes().keySet());
        Set<List<Object>> identities =
                sent.hashes().keySet().stream().map(AppendedRows::identityOf).collect(toSet());
        List<Send> due = new ArrayList<>();
        for (Row row : present) {
            boolean known = timeOf(row.key()) < earliest || identities.contains(identityOf(row.key()));
            if (again || !known) {
                Change change = new Change(row.key(), row, SENT, known, null, 0);
                due.add(new Send(output, change, known ? Operation.RESEND : Operation.CREATE, Send.NOW));
            }
        }
        return due;
    }

    /** What the ledger has once these are sent. Marks go, since a row that the source has lost cannot be sent again. */
    Sent after(List<Send> sends) {
        List<RowKey> keys = new ArrayList<>(sent.hashes().keySet());
        sends.stream().map(Send::change).filter(Change::isFirst).forEach(change -> keys.add(change.key()));
        long earliest = earliestKept(keys);
        return new SentRows(
                keys.stream().filter(key -> timeOf(key) >= earliest).collect(toMap(key -> key, key -> SENT)));
    }

    private static long earliestKept(Collection<RowKey> keys) {
        return keys.stream()
                .map(AppendedRows::timeOf)
                .sorted(Comparator.reverseOrder())
                .skip(KEYS_KEPT - 1)
                .findFirst()
                .orElse(Long.MIN_VALUE);
    }

    private static long timeOf(RowKey key) {
        return (Long) key.parts().get(0);
    }

    /** Without the time, which a source may not always state to the same precision. */
    private static List<Object> identityOf(RowKey key) {
        return key.parts().subList(1, key.parts().size());
    }
}
