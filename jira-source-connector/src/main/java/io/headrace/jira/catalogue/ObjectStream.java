package io.headrace.jira.catalogue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.headrace.jira.issue.RecordSettings;
import io.headrace.jira.lists.Item;
import io.headrace.jira.lists.ListedStream;
import io.headrace.jira.lists.Lists;
import io.headrace.jira.objects.AgileObjects;
import io.headrace.jira.objects.CatalogueObject;
import io.headrace.jira.objects.NamedUsers;
import io.headrace.jira.privacy.Privacy;
import io.headrace.jira.privacy.PrivacyClass;
import io.headrace.jira.table.Reading;
import io.headrace.jira.table.TableStream;
import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The stream of one of the catalogue's objects: a row for each item of its list. */
final class ObjectStream extends TableStream implements ListedStream {
    private static final Logger LOG = LoggerFactory.getLogger(ObjectStream.class);

    private final CatalogueObject object;
    private final Privacy privacy;
    private final Function<String, Optional<String>> userKeys;
    private boolean warned;

    /** @param userKeys gives the key for a user name */
    ObjectStream(CatalogueObject object, RecordSettings settings, Function<String, Optional<String>> userKeys) {
        super(object.name(), object.doc(), object.table(), settings.privacy().shape(), restrictions(object, settings));
        this.object = object;
        this.userKeys = userKeys;
        this.privacy = settings.privacy();
    }

    private static Set<Integer> restrictions(CatalogueObject object, RecordSettings settings) {
        boolean personal = object.table().holdsText();
        if (AgileObjects.OF_ISSUES.contains(object.source())) {
            return settings.restrictions(personal);
        }
        return personal ? Privacy.restrictions(settings.privacy().shape()) : Set.of();
    }

    CatalogueObject object() {
        return object;
    }

    @Override
    public void read(Lists lists, Supplier<Map<RowKey, List<Long>>> sentBefore, Rows rows) {
        lists.of(name()).forEach(item -> row(item).ifPresent(row -> rows.add(row, item.parentId())));
    }

    @Override
    public Optional<Long> issueOf(RowKey key) {
        return namesIssues() ? Optional.of((Long) key.parts().get(key.parts().size() - 1)) : Optional.empty();
    }

    @Override
    public boolean namesIssues() {
        return AgileObjects.OF_ISSUES.contains(object.source());
    }

    @Override
    public boolean followsFilter() {
        return AgileObjects.FILTERED.contains(object.source());
    }

    @Override
    public long keying() {
        boolean keyedByPerson =
                columns().stream().anyMatch(column -> column.isKey() && column.privacyClass() != PrivacyClass.NONE);
        return keyedByPerson ? privacy.keying() : 0;
    }

    private JsonNode withUserKey(Item item) {
        return NamedUsers.nameIn(item.json())
                .filter(name -> privacy.mode() != Privacy.Mode.DROP)
                .flatMap(userKeys)
                .<JsonNode>map(key -> item.parents().<ObjectNode>deepCopy().put(NamedUsers.KEY, key))
                .orElse(item.parents());
    }

    /** There is no row without a key. A value that does not fit its column is null. */
    Optional<Row> row(Item item) {
        Reading reading = new Reading(withUserKey(item), privacy);
        Optional<Row> row = table().row(item.json(), reading);
        if (!warned && !reading.warnings().isEmpty()) {
            warned = true;
            LOG.warn(
                    "Sending null for values of {} that do not fit their column, first {}", name(), reading.warnings());
        }
        return row;
    }
}
