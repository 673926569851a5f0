package io.headrace.jira.domain;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.domain.Column;
import io.headrace.domain.Entity;
import io.headrace.jira.issue.Families;
import io.headrace.jira.issue.FieldCatalog;
import io.headrace.jira.issue.OwnedStream;
import io.headrace.jira.lists.ListedStream;
import io.headrace.jira.lists.Lists;
import io.headrace.jira.table.RowStream;
import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.connect.data.Struct;

/** The domain topics as a consumer would have them after compaction. */
final class DomainTables {
    private final Map<Entity, Map<Struct, Struct>> tables = new EnumMap<>(Entity.class);

    DomainTables add(Families families, JsonNode issue, FieldCatalog fields) {
        long id = issue.path("id").asLong();
        families.render(issue, fields)
                .rows()
                .forEach((stream, rows) -> rows.stream()
                        // What a list shows counts before what an issue mentions.
                        .filter(row -> !((OwnedStream) stream).isMentioned()
                                || !byKey(Entity.named(stream.name()).orElseThrow())
                                        .containsKey(stream.key(id, row.key())))
                        .forEach(row -> put(stream, id, row)));
        return this;
    }

    /** Answers the keys that were sent. */
    Map<RowKey, List<Long>> add(ListedStream stream, Lists lists, Map<RowKey, List<Long>> sentBefore) {
        Map<RowKey, List<Long>> sent = new HashMap<>();
        stream.read(lists, () -> sentBefore, (row, parentId) -> {
            if (sent.putIfAbsent(row.key(), List.of(parentId)) == null) {
                put(stream, 0, row);
            }
        });
        return sent;
    }

    Map<Struct, Struct> byKey(Entity entity) {
        return tables.computeIfAbsent(entity, absent -> new LinkedHashMap<>());
    }

    List<Struct> rows(Entity entity) {
        return List.copyOf(byKey(entity).values());
    }

    List<Object> column(Entity entity, String name) {
        return rows(entity).stream().map(row -> row.get(name)).toList();
    }

    Struct only(Entity entity) {
        assertThat(rows(entity)).hasSize(1);
        return rows(entity).get(0);
    }

    List<String> danglingKeys() {
        List<String> dangling = new ArrayList<>();
        for (Entity entity : Entity.values()) {
            for (Column column : entity.columns()) {
                if (column.references() != null) {
                    Set<Object> ids = new HashSet<>(column(column.references(), Column.ID));
                    column(entity, column.name()).stream()
                            .filter(id -> id != null && !ids.contains(id))
                            .forEach(id -> dangling.add(entity.table() + '.' + column.name() + " = " + id));
                }
            }
        }
        return dangling;
    }

    private void put(RowStream stream, long issueId, Row row) {
        row.value().validate();
        byKey(Entity.named(stream.name()).orElseThrow()).put(stream.key(issueId, row.key()), row.value());
    }
}
