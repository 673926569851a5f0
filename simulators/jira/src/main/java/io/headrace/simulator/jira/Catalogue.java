package io.headrace.simulator.jira;

import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** A site's projects, statuses, users and so on. Changing them never moves an issue's {@code updated}. */
public final class Catalogue {
    /** Replaced whole on each change, so that sites share the standard one and readers need no lock. */
    private volatile Map<Kind, NavigableMap<Long, Item>> tables;

    private final AtomicInteger revision = new AtomicInteger();

    Catalogue(Map<Kind, NavigableMap<Long, Item>> tables) {
        this.tables = tables;
    }

    public List<Item> list(Kind kind) {
        return table(kind).values().stream().filter(item -> !item.removed()).toList();
    }

    public List<Item> children(Kind kind, long parent) {
        return list(kind).stream().filter(item -> item.parent() == parent).toList();
    }

    /** The item, even if it was removed. */
    public Item get(Kind kind, long id) {
        Item item = table(kind).get(id);
        if (item == null) {
            throw new IllegalArgumentException("There is no " + id + " among " + kind);
        }
        return item;
    }

    public boolean has(Kind kind, long id) {
        Item item = table(kind).get(id);
        return item != null && !item.removed();
    }

    /** The id of the item with this label or key. */
    public long id(Kind kind, String name) {
        return named(kind, name)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("There is no " + name + " among " + kind))
                .id();
    }

    /** Adds an item with alternating attribute names and values, and gives its id. */
    public synchronized long add(Kind kind, String label, long parent, Object... attributes) {
        long id = table(kind).isEmpty() ? 10_000 : table(kind).lastKey() + 1;
        put(kind, Item.of(id, label, parent, attributes));
        return id;
    }

    public synchronized void rename(Kind kind, long id, String label) {
        Item item = get(kind, id);
        put(kind, new Item(id, label, item.parent(), item.attributes(), item.removed()));
    }

    public synchronized void set(Kind kind, long id, String attribute, Object value) {
        Item item = get(kind, id);
        Map<String, Object> attributes = new HashMap<>(item.attributes());
        attributes.put(attribute, value);
        put(kind, new Item(id, item.label(), item.parent(), Map.copyOf(attributes), item.removed()));
    }

    public synchronized void remove(Kind kind, long id) {
        Item item = get(kind, id);
        put(kind, new Item(id, item.label(), item.parent(), item.attributes(), true));
    }

    /** Lists a removed item again, under its old id. */
    public synchronized void restore(Kind kind, long id) {
        Item item = get(kind, id);
        put(kind, new Item(id, item.label(), item.parent(), item.attributes(), false));
    }

    synchronized void put(Kind kind, Item item) {
        NavigableMap<Long, Item> table = new TreeMap<>(table(kind));
        table.put(item.id(), item);
        Map<Kind, NavigableMap<Long, Item>> changed = new EnumMap<>(Kind.class);
        changed.putAll(tables);
        changed.put(kind, table);
        tables = changed;
        revision.incrementAndGet();
    }

    Stream<Item> named(Kind kind, String name) {
        return list(kind).stream()
                .filter(item -> item.label().equalsIgnoreCase(name)
                        || (!name.isEmpty() && item.text("key").equalsIgnoreCase(name)));
    }

    /** Those of the ids whose items still exist. */
    List<Long> existing(Kind kind, List<Long> ids) {
        return ids.isEmpty() ? ids : ids.stream().filter(id -> has(kind, id)).toList();
    }

    /** Grows with every change, for those that keep what they derived from the catalogue. */
    int revision() {
        return revision.get();
    }

    private NavigableMap<Long, Item> table(Kind kind) {
        return tables.getOrDefault(kind, Collections.emptyNavigableMap());
    }
}
