package io.headrace.jira.ledger;

import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Rows that were sent, as a hash for each key. */
public record SentRows(Map<RowKey, Integer> hashes) implements Sent {
    public static final SentRows NONE = new SentRows(Map.of());

    /** Stands for both the count and the key of an issue's own row. Other counts are stored doubled. */
    private static final int ALONE = 1;

    public SentRows {
        hashes = Collections.unmodifiableSortedMap(new TreeMap<>(hashes));
    }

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

    /** Of rows that share a key, the first counts. */
    @Override
    public Changes compare(List<Row> rows, Rules rules) {
        List<Row> added = new ArrayList<>();
        List<Row> changed = new ArrayList<>();
        Set<RowKey> present = new HashSet<>();
        Map<RowKey, Integer> after = new TreeMap<>(hashes);
        for (Row row : rows) {
            Integer sent = hashes.get(row.key());
            if (present.add(row.key()) && (sent == null || rules.sendsAgain(sent != rules.hashOf(row)))) {
                (sent == null ? added : changed).add(row);
                after.put(row.key(), rules.hashOf(row));
            }
        }
        List<RowKey> removed = rules.tombstones()
                ? hashes.keySet().stream().filter(key -> !present.contains(key)).toList()
                : List.of();
        removed.forEach(after::remove);
        return new Changes(added, changed, removed, new SentRows(after));
    }

    void pack(Packer packer) {
        Integer alone = hashes.size() == 1 ? hashes.get(RowKey.EMPTY) : null;
        if (alone != null) {
            packer.unsigned(ALONE);
            packer.hash(alone);
            return;
        }
        packer.unsigned((long) hashes.size() << 1);
        RowKeyCodec keys = new RowKeyCodec();
        hashes.forEach((key, hash) -> {
            keys.pack(key, packer);
            packer.hash(hash);
        });
    }

    static SentRows unpack(Unpacker unpacker) {
        long head = unpacker.unsigned();
        if (head == ALONE) {
            return new SentRows(Map.of(RowKey.EMPTY, unpacker.hash()));
        }
        Map<RowKey, Integer> hashes = new TreeMap<>();
        RowKeyCodec keys = new RowKeyCodec();
        for (long left = head >>> 1; left > 0; left--) {
            hashes.put(keys.unpack(unpacker), unpacker.hash());
        }
        return new SentRows(hashes);
    }
}
