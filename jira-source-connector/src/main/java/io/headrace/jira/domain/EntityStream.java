package io.headrace.jira.domain;

import io.headrace.domain.Entity;
import io.headrace.jira.issue.OwnedStream;
import io.headrace.jira.privacy.Privacy;
import io.headrace.jira.table.RowStream;
import io.headrace.mirror.row.RowKey;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;

/** The stream of one domain entity. */
abstract class EntityStream implements RowStream {
    /** Every other entity has text, into which an address can be typed. */
    private static final Set<Entity> ONLY_IDS = Set.of(Entity.BOARD_ISSUES, Entity.BOARD_SPRINTS, Entity.SPRINT_ISSUES);

    final Conversion conversion;
    final Entity entity;
    private final int shape;

    /** @param shapedBy the settings that shape this stream alone */
    EntityStream(Conversion conversion, Entity entity, Object... shapedBy) {
        this.conversion = conversion;
        this.entity = entity;
        shape = conversion.shape(entity, shapedBy);
    }

    /** The row's key as Jira knows it. By default it is the issue's id followed by the stored key. */
    Object[] jiraKey(long issueId, RowKey key) {
        return Stream.concat(Stream.of(issueId), key.parts().stream()).toArray();
    }

    @Override
    public final String name() {
        return entity.stream();
    }

    @Override
    public final int shape() {
        return shape;
    }

    @Override
    public boolean ordinal() {
        return false;
    }

    @Override
    public Set<Integer> restrictions() {
        boolean personal = !ONLY_IDS.contains(entity);
        if (followsIssues()) {
            return conversion.records().restrictions(personal);
        }
        return personal ? Privacy.restrictions(conversion.records().privacy().shape()) : Set.of();
    }

    /** Whether withholding an issue can take rows away. */
    boolean followsIssues() {
        return this instanceof OwnedStream owned && !owned.isMentioned();
    }

    @Override
    public Schema keySchema() {
        return entity.keySchema();
    }

    @Override
    public final Schema valueSchema() {
        return entity.valueSchema();
    }

    @Override
    public Struct key(long issueId, RowKey key) {
        return conversion.platform().key(entity, jiraKey(issueId, key));
    }

    @Override
    public final String doc() {
        return EntityDocs.of(entity);
    }

    @Override
    public final String toString() {
        return name();
    }
}
