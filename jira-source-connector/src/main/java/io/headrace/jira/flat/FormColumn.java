package io.headrace.jira.flat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.headrace.ingest.payload.PlainValues;
import io.headrace.jira.privacy.PrivacyClass;
import io.headrace.jira.table.Column;
import io.headrace.jira.table.Table;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.ConnectSchema;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/**
 * A column of a {@link RecordForm}, and where its value is in the declared row.
 *
 * @param path the fields that lead to it, from the outermost
 */
record FormColumn(String name, List<Field> path) {
    private static final ObjectMapper JSON = new ObjectMapper();

    static FormColumn of(Field field) {
        return new FormColumn(field.name(), List.of(field));
    }

    /** The columns without structs that a field gives. Of a person, they are the id and the name. */
    static List<FormColumn> flattened(Field field, List<Column> declared) {
        Optional<Table> person = declared.stream()
                .filter(column -> column.name().equals(field.name()) && column.privacyClass() == PrivacyClass.PERSON)
                .findAny()
                .flatMap(Column::nested);
        if (person.isPresent() && field.schema().type() == Schema.Type.STRUCT) {
            return List.of(
                    ofPerson(field, person.get(), PrivacyClass.PERSON_ID, "_id"),
                    ofPerson(field, person.get(), PrivacyClass.PERSON_DISPLAY_NAME, "_name"));
        }
        return of(field).leaves().toList();
    }

    private static FormColumn ofPerson(Field field, Table person, PrivacyClass part, String suffix) {
        Column inner = person.columns().stream()
                .filter(column -> column.privacyClass() == part)
                .findFirst()
                .orElseThrow();
        return new FormColumn(
                field.name() + suffix, List.of(field, field.schema().field(inner.name())));
    }

    private Stream<FormColumn> leaves() {
        if (declared().type() != Schema.Type.STRUCT) {
            return Stream.of(this);
        }
        return declared().fields().stream()
                .flatMap(inner -> new FormColumn(
                                name + "_" + inner.name(),
                                Stream.concat(path.stream(), Stream.of(inner)).toList())
                        .leaves());
    }

    /** Always optional, since a deletion fills only the key. */
    Schema schema(boolean flat) {
        Schema own = declared();
        boolean isList = own.type() == Schema.Type.ARRAY;
        if (flat && isList) {
            return Schema.OPTIONAL_STRING_SCHEMA;
        }
        return own.isOptional()
                ? own
                : new ConnectSchema(
                        own.type(),
                        true,
                        null,
                        own.name(),
                        own.version(),
                        own.doc(),
                        own.parameters(),
                        null,
                        null,
                        isList ? own.valueSchema() : null);
    }

    @Nullable
    Object valueIn(Struct row, boolean flat) {
        Object value = row;
        for (int i = 0; i < path.size() && value != null; i++) {
            value = ((Struct) value).get(path.get(i));
        }
        if (!flat) {
            return value;
        }
        if (value instanceof List<?> list) {
            return list.isEmpty() ? "[]" : json(list);
        }
        // PostgreSQL refuses a NUL, and with it the sink's whole batch.
        return value instanceof String text ? text.replace('\0', '\uFFFD') : value;
    }

    private String json(List<?> list) {
        try {
            return JSON.writeValueAsString(PlainValues.of(declared(), list));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Schema declared() {
        return path.get(path.size() - 1).schema();
    }
}
