package io.headrace.simulator.jira;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The truth of each of Jira's objects as an administrator sees it, and a uniform way to disturb it. */
public final class SiteObjects {
    /** A change is given a label that no row has had. */
    record Definition(
            Supplier<Stream<ObjectRow>> rows,
            @Nullable Consumer<String> change,
            @Nullable Runnable delete) {}

    private final SiteState site;
    private final Map<String, Definition> definitions = new TreeMap<>();

    SiteObjects(JiraSimulator jira) {
        site = jira.state();
        definitions.putAll(new CatalogueObjects(site).definitions());
        definitions.putAll(new IssueObjects(jira).definitions());
    }

    /** The objects that this deployment has, in snake case. */
    public List<String> names() {
        return List.copyOf(definitions.keySet());
    }

    public List<ObjectRow> rows(String name) {
        synchronized (site) {
            return definition(name).rows().get().distinct().toList();
        }
    }

    /**
     * Changes a row's label or, where rows are only keys or never change, adds one. Where an issue owns the row, its
     * {@code updated} moves. False if the object is fixed.
     */
    public boolean change(String name) {
        synchronized (site) {
            Consumer<String> change = definition(name).change();
            if (change != null) {
                change.accept("Changed " + site.issues.takeChildId());
            }
            return change != null;
        }
    }

    /** Removes a row, the first time one that little else depends on. False if the object's rows cannot go. */
    public boolean delete(String name) {
        synchronized (site) {
            Runnable delete = definition(name).delete();
            if (delete != null) {
                delete.run();
            }
            return delete != null;
        }
    }

    static <T> T last(List<T> list) {
        if (list.isEmpty()) {
            throw new IllegalStateException("The site has no such row left; give it at least 100 issues");
        }
        return list.get(list.size() - 1);
    }

    private Definition definition(String name) {
        Definition definition = definitions.get(name);
        if (definition == null) {
            throw new IllegalArgumentException(site.deployment + " has no object " + name);
        }
        return definition;
    }
}
