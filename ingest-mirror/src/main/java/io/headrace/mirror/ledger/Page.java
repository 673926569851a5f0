package io.headrace.mirror.ledger;

import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The entries that share one offset, marked for what the settings in force owe them. Immutable. */
public sealed interface Page permits IdPage, Bucket {
    Optional<Entry> find(EntryId id);

    Stream<Entry> entries();

    /** The page with these entries in place of those with their ids. */
    Page with(Collection<Entry> changed);

    /** Whether reading it put marks on its rows that are not stored yet. */
    boolean hasUnstoredMarks();

    /** Empty if there is nothing to store. */
    Map<String, Object> toOffset();
}
