package io.headrace.jira.domain;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.domain.Column;
import io.headrace.domain.DomainRow;
import io.headrace.domain.Entity;
import io.headrace.domain.Sensitivity;
import io.headrace.jira.privacy.Privacy;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** A domain row being filled, which applies {@code personal.data} to each column by its {@link Sensitivity}. */
final class MaskedRow {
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

    Struct value() {
        return row.value();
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
