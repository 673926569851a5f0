package io.headrace.jira.ledger;

import io.headrace.jira.ledger.Entry.Mark;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The entries that share one offset.
 *
 * @param streams the stream hashes of the {@link Stamp} it was written under
 * @param resends the marks of the re-send requests that its entries already reflect
 */
record Page(Map<String, Integer> streams, Map<String, Integer> resends, SortedMap<Long, Entry> entries) {
    static final Page EMPTY = new Page(Map.of(), Map.of(), new TreeMap<>());

    Page under(Stamp stamp) {
        boolean stale = !streams.entrySet().containsAll(stamp.streams().entrySet());
        Map<String, Integer> served = new HashMap<>(resends);
        List<Resend> unserved = stamp.resends().entrySet().stream()
                .filter(request -> !Integer.valueOf(request.getValue().mark()).equals(resends.get(request.getKey())))
                .map(Map.Entry::getValue)
                .toList();
        stamp.resends().forEach((origin, request) -> served.put(origin, request.mark()));

        SortedMap<Long, Entry> marked = new TreeMap<>(entries);
        marked.replaceAll((id, entry) -> {
            Entry owed = stale ? entry.with(Mark.STALE) : entry;
            return unserved.stream().anyMatch(request -> request.covers(entry)) ? owed.with(Mark.RESEND) : owed;
        });
        return new Page(stamp.streams(), served, marked);
    }

    Page after(Collection<Ledger.Update> updates) {
        SortedMap<Long, Entry> next = new TreeMap<>(entries);
        updates.forEach(update -> next.compute(update.id(), (id, old) -> update.entry()));
        return new Page(streams, resends, next);
    }

    Page only(long id) {
        return new Page(streams, resends, entries.subMap(id, id + 1));
    }
}
