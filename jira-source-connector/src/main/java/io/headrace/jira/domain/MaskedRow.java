package io.headrace.jira.domain;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toUnmodifiableMap;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.domain.Column;
import io.headrace.domain.DomainRow;
import io.headrace.domain.Entity;
import io.headrace.domain.Sensitivity;
import io.headrace.jira.privacy.Privacy;
import io.headrace.mirror.row.JsonSize;
import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A domain row being filled, which applies {@code personal.data} to each column by its {@link Sensitivity}. */
final class MaskedRow {
    private static final Map<Entity, Long> SCHEMA_BYTES = Arrays.stream(Entity.values())
            .collect(toUnmodifiableMap(entity -> entity, entity -> JsonSize.ofSchema(entity.valueSchema())));

    private final Entity entity;
    private final DomainRow row;
    private final Privacy privacy;

    MaskedRow(Entity entity, DomainRow row, Privacy privacy) {
        this.entity = entity;
        this.row = row;
        this.privacy = privacy;
    }

    /**
     * Fills a column with what Jira sent. A person's id or name takes the whole user object, so that both get the same
     * pseudonym. A field's value takes one of a {@link io.headrace.jira.history.Change}, which is masked already.
     */
    MaskedRow put(String name, @Nullable Object content) {
        Column column = entity.column(name)
                .orElseThrow(() -> new IllegalArgumentException(entity.table() + " has no column " + name));
        row.put(name, content == null ? null : masked(column.sensitivity(), content));
        return this;
    }

    Row toRow(RowKey key) {
        return toRow(key, Set.of());
    }

    /** @param uncounted the columns whose change is no reason to send the row again */
    Row toRow(RowKey key, Set<String> uncounted) {
        return Row.of(key, row.value(), uncounted, requireNonNull(SCHEMA_BYTES.get(entity)));
    }

    private @Nullable Object masked(Sensitivity sensitivity, Object content) {
        return switch (sensitivity) {
            case NONE -> content instanceof String text ? privacy.withoutPeople(text) : content;
            case FIELD_VALUE -> content;
            case PERSON_ID -> privacy.idOf((JsonNode) content);
            case PERSON_NAME -> privacy.displayNameOf((JsonNode) content);
            case PERSON_DETAIL -> privacy.detail(content);
            case FREE_TEXT -> privacy.text((String) content);
        };
    }
}
