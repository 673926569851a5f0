package io.headrace.jira.ledger;

import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import java.util.List;
import java.util.stream.LongStream;

/**
 * Rows keyed by their place in a list that normally only grows, such as an issue's history. They cost a few bytes
 * however many there are; the price is that a change to one sends them all.
 *
 * @param length how many rows the hash covers
 * @param extent how many the topic holds, which is more after the list shrank with tombstones turned off
 */
record SentSeries(int length, int extent, int hash) implements Sent {
    static final SentSeries NONE = new SentSeries(0, 0, 0);

    @Override
    public boolean isEmpty() {
        return extent == 0;
    }

    @Override
    public Changes compare(List<Row> rows, Rules rules) {
        int size = rows.size();
        int known = Math.min(size, extent);
        boolean intact = size >= length && hashOf(rows.subList(0, length), rules) == hash;
        int firstChanged = rules.sendsAgain(!intact) ? 0 : rules.updates() ? length : known;
        List<RowKey> removed = rules.tombstones()
                ? LongStream.range(size, extent)
                        .mapToObj(ordinal -> new RowKey(List.of(ordinal)))
                        .toList()
                : List.of();
        int extentAfter = rules.tombstones() ? size : Math.max(size, extent);
        boolean upToDate = firstChanged == 0 || (intact && firstChanged == length);
        SentSeries after = upToDate
                ? new SentSeries(size, extentAfter, hashOf(rows, rules))
                : new SentSeries(Math.min(length, extentAfter), extentAfter, hash);
        return new Changes(rows.subList(known, size), rows.subList(firstChanged, known), removed, after);
    }

    private static int hashOf(List<Row> rows, Rules rules) {
        int hash = 0;
        for (Row row : rows) {
            hash = Integer.rotateLeft(hash * 0x9E3779B1, 13) + rules.hashOf(row);
        }
        return hash;
    }

    void pack(Packer packer) {
        packer.unsigned((long) extent << 1 | (length < extent ? 1 : 0));
        if (length < extent) {
            packer.unsigned(length);
        }
        if (!isEmpty()) {
            packer.hash(hash);
        }
    }

    static SentSeries unpack(Unpacker unpacker) {
        long head = unpacker.unsigned();
        int extent = (int) (head >>> 1);
        int length = (head & 1) == 0 ? extent : (int) unpacker.unsigned();
        return extent == 0 ? NONE : new SentSeries(length, extent, unpacker.hash());
    }
}
