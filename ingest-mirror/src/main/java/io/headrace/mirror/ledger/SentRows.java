package io.headrace.mirror.ledger;

import io.headrace.mirror.codec.Packer;
import io.headrace.mirror.codec.RowKeyCodec;
import io.headrace.mirror.codec.Unpacker;
import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.function.ObjIntConsumer;

/** Rows that were sent, as a hash for each key. */
public record SentRows(Map<RowKey, Integer> hashes) implements Sent {
    public static final SentRows NONE = new SentRows(Map.of());

    /** Stands for both the count and the key of a row that is alone under its owner. Other counts are doubled. */
    private static final int ALONE = 1;

    /** Reads what {@link #encode} wrote, and throws {@link IllegalArgumentException} for anything else. */
    public static SentRows decode(String text) {
        return Unpacker.readWhole(text, SentRows::unpack);
    }

    public String encode() {
        Packer packer = new Packer();
        pack(packer);
        return packer.toBase64();
    }

    @Override
    public boolean isEmpty() {
        return hashes.isEmpty();
    }

    /** Whether a row with this key and hash need not be sent. */
    public boolean holds(RowKey key, int rowHash, Rules rules) {
        Integer sent = hashes.get(key);
        return sent != null && rules.isCurrent(sent, rowHash);
    }

    /** Of rows that share a key, the first counts. */
    @Override
    public List<Change> compare(List<Row> rows, Rules rules) {
        List<Change> changes = new ArrayList<>();
        Set<RowKey> present = new HashSet<>();
        for (Row row : rows) {
            Integer sent = hashes.get(row.key());
            RowMark mark = sent == null ? null : RowMark.of(sent);
            boolean differs = !holds(row.key(), row.hash(), rules)
                    || (rules.updates() && rules.doubted().test(row));
            if (present.add(row.key()) && differs) {
                changes.add(new Change(
                        row.key(),
                        row,
                        rules.stored(row.hash()),
                        sent != null,
                        mark,
                        sent == null || mark != null ? 0 : sent));
            }
        }
        hashes.entrySet().stream()
                .filter(sent -> !present.contains(sent.getKey()) && rules.removes(RowMark.of(sent.getValue())))
                .sorted(Map.Entry.comparingByKey())
                .forEach(sent -> changes.add(removal(sent.getKey(), sent.getValue())));
        return changes;
    }

    private static Change removal(RowKey key, int sent) {
        RowMark mark = RowMark.of(sent);
        return new Change(key, null, 0, true, mark, mark == null ? sent : 0);
    }

    @Override
    public Sent after(List<Change> sent) {
        Map<RowKey, Integer> after = new HashMap<>(hashes);
        sent.forEach(change -> after.compute(change.key(), (key, old) -> change.row() == null ? null : change.hash()));
        return new SentRows(after);
    }

    @Override
    public Sent marking(List<Change> waiting, RowMark mark) {
        Map<RowKey, Integer> after = new HashMap<>(hashes);
        waiting.forEach(
                change -> after.compute(change.key(), (key, old) -> old == null ? RowMark.NEW.code : mark.over(old)));
        return new SentRows(after);
    }

    @Override
    public Sent map(IntUnaryOperator change) {
        Map<RowKey, Integer> after = new HashMap<>(hashes);
        after.replaceAll((key, hash) -> change.applyAsInt(hash));
        return new SentRows(after);
    }

    @Override
    public boolean has(RowMark mark) {
        return hashes.containsValue(mark.code);
    }

    @Override
    public void pack(Packer packer) {
        Integer alone = hashes.size() == 1 ? hashes.get(RowKey.EMPTY) : null;
        if (alone != null) {
            packer.unsigned(ALONE);
            packer.hash(alone);
            return;
        }
        pack(new TreeMap<>(hashes).entrySet(), packer);
    }

    /** Takes rows in the order of their keys. */
    static void pack(Collection<Map.Entry<RowKey, Integer>> rows, Packer packer) {
        packer.unsigned((long) rows.size() << 1);
        RowKeyCodec keys = new RowKeyCodec();
        for (Map.Entry<RowKey, Integer> row : rows) {
            keys.pack(row.getKey(), packer);
            packer.hash(row.getValue());
        }
    }

    static SentRows unpack(Unpacker unpacker) {
        Map<RowKey, Integer> hashes = new HashMap<>();
        unpack(unpacker, hashes::put);
        return new SentRows(hashes);
    }

    /** Hands over each key with its hash, in the order in which they were packed. */
    static void unpack(Unpacker unpacker, ObjIntConsumer<RowKey> rows) {
        long head = unpacker.unsigned();
        if (head == ALONE) {
            rows.accept(RowKey.EMPTY, unpacker.hash());
        }
        RowKeyCodec keys = new RowKeyCodec();
        for (long left = head >>> 1; left > 0; left--) {
            rows.accept(keys.unpack(unpacker), unpacker.hash());
        }
    }
}
