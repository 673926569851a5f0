package io.headrace.jira.mention;

import io.headrace.jira.issue.Family;
import io.headrace.jira.lists.ListedStream;
import io.headrace.mirror.row.RowKey;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The mentioned rows of one stream, as the stream's writer gets them.
 *
 * @param stored what all tasks have noted
 * @param issues reads issues whole
 */
public record Mentions(
        String stream, Supplier<Map<RowKey, List<Mention>>> stored, Function<List<Long>, Stream<Family>> issues) {
    public static final Mentions NONE = new Mentions("", Map::of, ids -> Stream.empty());

    /** The parent under which such rows are stored. */
    public static final long PARENT = -1;

    public Set<RowKey> keys() {
        return stored.get().keySet();
    }

    /**
     * Adds the mentioned rows that are not given yet. One that changed is read from the issue that mentioned it.
     *
     * @param given the keys of the rows that were added, which grows
     */
    public void addTo(ListedStream.Rows rows, Set<RowKey> given) {
        Map<RowKey, List<Mention>> wanted = new HashMap<>(stored.get());
        wanted.keySet().removeAll(given);
        wanted.forEach((key, mentions) -> {
            boolean agreed = mentions.stream().map(Mention::hash).distinct().count() == 1;
            if (agreed && rows.keep(key, mentions.get(0).hash(), PARENT)) {
                given.add(key);
            }
        });
        wanted.keySet().removeAll(given);
        List<Long> ids = wanted.values().stream()
                .flatMap(List::stream)
                .map(Mention::issueId)
                .distinct()
                .sorted()
                .toList();
        issues.apply(ids)
                .flatMap(family -> family.rows().entrySet().stream())
                .filter(own -> own.getKey().name().equals(stream))
                .flatMap(own -> own.getValue().stream())
                .filter(row -> wanted.containsKey(row.key()) && given.add(row.key()))
                .forEach(row -> {
                    if (wanted.getOrDefault(row.key(), List.of()).stream()
                            .anyMatch(mention -> mention.sent() && mention.hash() == row.hash())) {
                        rows.assumeSent(row, PARENT);
                    }
                    rows.add(row, PARENT);
                });
    }
}
