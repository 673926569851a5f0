package io.headrace.mirror.ledger;

import io.headrace.mirror.codec.Packer;
import io.headrace.mirror.codec.Unpacker;
import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;

/**
 * Rows keyed by their place in a list that normally only grows, such as a history. They cost a few bytes however many
 * there are; the price is that a change to one sends them all, unless the rows as they were can be worked out.
 *
 * @param length how many rows the hash covers
 * @param extent how many the topic may hold. Those from {@code length} on count as {@link RowMark#MAYBE_SENT}
 */
public record SentSeries(int length, int extent, int hash) implements Sent {
    static final SentSeries NONE = new SentSeries(0, 0, 0);

    /** Rows that an edit changed in place, and the series once they are sent. */
    public record Amendment(List<Change> changes, SentSeries series) {}

    /** Takes a series as it is, and folds one that was stored with a hash for each row. */
    public static SentSeries of(Sent sent) {
        if (!(sent instanceof SentRows rows)) {
            return (SentSeries) sent;
        }
        int extent = rows.hashes().keySet().stream()
                .mapToInt(key -> placeOf(key) + 1)
                .max()
                .orElse(0);
        int hash = 0;
        for (long place = 0; place < extent; place++) {
            int own = rows.hashes().getOrDefault(RowKey.of(place), RowMark.RESEND.code);
            if (RowMark.of(own) != null) {
                return new SentSeries(
                        extent, extent, (rows.has(RowMark.EXPOSED) ? RowMark.EXPOSED : RowMark.RESEND).code);
            }
            hash = extend(hash, own);
        }
        return new SentSeries(extent, extent, hash);
    }

    /**
     * Finds the rows that changed in place. There are none unless the stored hash proves the guess right.
     *
     * @param earlier guesses what a row was when the series was stored
     */
    public Amendment amend(List<Row> rows, Rules rules, UnaryOperator<Row> earlier) {
        List<Change> changes = new ArrayList<>();
        int then = 0;
        int now = 0;
        for (Row row : rows.subList(0, Math.min(rows.size(), length))) {
            int old = rules.stored(earlier.apply(row).hash());
            int present = rules.stored(row.hash());
            then = extend(then, old);
            now = extend(now, present);
            if (old != present) {
                changes.add(new Change(row.key(), row, present, true, null, old));
            }
        }
        return rules.updates() && rows.size() >= length && then == hash
                ? new Amendment(changes, new SentSeries(length, extent, now))
                : new Amendment(List.of(), this);
    }

    @Override
    public boolean isEmpty() {
        return extent == 0;
    }

    @Override
    public List<Change> compare(List<Row> rows, Rules rules) {
        RowMark mark = RowMark.of(hash);
        List<Row> covered = rows.subList(0, Math.min(rows.size(), length));
        boolean again = mark != null || (rules.updates() && differs(covered, rules));
        List<Change> changes = new ArrayList<>();
        int end = rules.removes(mark) ? Math.max(extent, rows.size()) : rows.size();
        for (int place = again ? 0 : covered.size(); place < end; place++) {
            Row row = place < rows.size() ? rows.get(place) : null;
            RowMark own = place < length ? mark : place < extent ? RowMark.MAYBE_SENT : null;
            changes.add(new Change(
                    RowKey.of((long) place), row, row == null ? 0 : rules.stored(row.hash()), place < extent, own, 0));
        }
        return changes;
    }

    private boolean differs(List<Row> covered, Rules rules) {
        int now = 0;
        for (Row row : covered) {
            now = extend(now, rules.stored(row.hash()));
        }
        return covered.size() < length || now != hash || covered.stream().anyMatch(rules.doubted());
    }

    /** The changes must come in the order of their places. */
    @Override
    public Sent after(List<Change> sent) {
        SentSeries series = this;
        for (Change change : sent) {
            series = series.after(change, placeOf(change));
        }
        return series;
    }

    private SentSeries after(Change change, int place) {
        if (change.row() == null) {
            return place == 0 || isEmpty()
                    ? NONE
                    : new SentSeries(Math.min(length, place), Math.min(extent, place), hash);
        }
        int wider = Math.max(extent, place + 1);
        boolean follows = place == 0 || (place == length && RowMark.of(hash) == null);
        return follows
                ? new SentSeries(place + 1, wider, extend(place == 0 ? 0 : hash, change.hash()))
                : new SentSeries(length, wider, hash);
    }

    @Override
    public Sent marking(List<Change> waiting, RowMark mark) {
        int wider = waiting.stream().mapToInt(change -> placeOf(change) + 1).reduce(extent, Math::max);
        boolean covered = waiting.stream().anyMatch(change -> placeOf(change) < length);
        return new SentSeries(length, wider, covered ? mark.over(hash) : hash);
    }

    @Override
    public Sent map(IntUnaryOperator change) {
        return new SentSeries(length, extent, change.applyAsInt(hash));
    }

    @Override
    public boolean has(RowMark mark) {
        return hash == mark.code;
    }

    private static int placeOf(Change change) {
        return placeOf(change.key());
    }

    private static int placeOf(RowKey key) {
        return ((Long) key.parts().get(0)).intValue();
    }

    private static int extend(int hash, int rowHash) {
        return RowMark.avoiding(Integer.rotateLeft(hash * 0x9E3779B1, 13) + rowHash);
    }

    @Override
    public void pack(Packer packer) {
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
