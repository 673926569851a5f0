package io.headrace.mirror.ledger;

/**
 * The place of one offset in a layout.
 *
 * @param number the first id of a page, or a bucket's number
 * @param single whether it holds one entry that has moved out of an overgrown page
 */
public record Slot(long number, boolean single) implements Comparable<Slot> {
    @Override
    public int compareTo(Slot other) {
        return number == other.number ? Boolean.compare(single, other.single) : Long.compare(number, other.number);
    }
}
