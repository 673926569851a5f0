package io.headrace.jira.table;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.json.Text;
import io.headrace.jira.privacy.PrivacyClass;
import io.headrace.mirror.row.Fingerprint;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** What a column holds: a scalar, a struct, or an array of either. */
sealed interface Content {
    Comparator<Object> AS_FOUND = Comparator.comparing(unused -> 0);

    Schema schema(boolean optional);

    /** As the documentation writes it. */
    String typeName();

    /** Reads a value, which warnings call by its label. */
    @Nullable
    Object read(JsonNode node, PrivacyClass privacyClass, String label, Reading reading);

    default void hash(Object value, Fingerprint fingerprint) {
        fingerprint.add(value);
    }

    /** The fixed order of an array of these. */
    default Comparator<Object> order() {
        return AS_FOUND;
    }

    private static boolean isAbsent(JsonNode node) {
        return node.isMissingNode() || node.isNull() || "".equals(node.textValue());
    }

    private static Schema build(SchemaBuilder builder, boolean optional) {
        return (optional ? builder.optional() : builder).build();
    }

    record Scalar(ValueType type) implements Content {
        @Override
        public Schema schema(boolean optional) {
            return build(type.schema(), optional);
        }

        @Override
        public String typeName() {
            return type.name().toLowerCase(Locale.ROOT);
        }

        @Override
        public @Nullable Object read(JsonNode node, PrivacyClass privacyClass, String label, Reading reading) {
            if (isAbsent(node)) {
                return null;
            }
            boolean isText = node.isValueNode() || Text.isDocument(node) || privacyClass.readsUserObjects();
            if (type == ValueType.STRING && isText) {
                return privacyClass.text(node, reading.privacy());
            }
            Object value = type.read(node);
            if (value == null) {
                reading.invalid(label, node);
            }
            return value;
        }

        @Override
        public Comparator<Object> order() {
            return type == ValueType.STRING
                    ? Comparator.comparing(String.class::cast, Text.BY_CODE_POINT)
                    : Comparator.comparing(Long.class::cast);
        }
    }

    record Nested(Table table) implements Content {
        @Override
        public Schema schema(boolean optional) {
            return table.nestedSchema(optional);
        }

        @Override
        public String typeName() {
            return table.name();
        }

        @Override
        public @Nullable Object read(JsonNode node, PrivacyClass privacyClass, String label, Reading reading) {
            return read(node, true, label, reading);
        }

        private @Nullable Struct read(JsonNode node, boolean optional, String label, Reading reading) {
            if (node.isObject()) {
                return table.readNested(node, optional, label, reading);
            }
            if (!isAbsent(node)) {
                reading.invalid(label, node);
            }
            return null;
        }

        @Override
        public void hash(Object value, Fingerprint fingerprint) {
            table.hash((Struct) value, fingerprint);
        }

        @Override
        public Comparator<Object> order() {
            return table.columns().stream()
                    .filter(column -> column.name().equals("id"))
                    .findFirst()
                    .map(id -> Comparator.<Object, Object>comparing(
                            row -> ((Struct) row).get("id"),
                            Comparator.nullsLast(id.content().order())))
                    .orElse(AS_FOUND);
        }
    }

    record Supplied(Schema struct) implements Content {
        @Override
        public Schema schema(boolean optional) {
            return struct;
        }

        @Override
        public String typeName() {
            return struct.name().substring(struct.name().lastIndexOf('.') + 1);
        }

        @Override
        public @Nullable Object read(JsonNode node, PrivacyClass privacyClass, String label, Reading reading) {
            return null;
        }
    }

    record Array(Content element, Comparator<Object> sorting) implements Content {
        @Override
        public Schema schema(boolean optional) {
            return build(SchemaBuilder.array(element.schema(false)), optional);
        }

        @Override
        public String typeName() {
            return "array<" + element.typeName() + ">";
        }

        @Override
        public @Nullable Object read(JsonNode node, PrivacyClass privacyClass, String label, Reading reading) {
            if (isAbsent(node)) {
                return List.of();
            }
            if (!node.isArray()) {
                reading.invalid(label, node);
                return null;
            }
            List<Object> values = new ArrayList<>(node.size());
            for (JsonNode item : node) {
                Object value = element instanceof Nested nested
                        ? nested.read(item, false, label, reading)
                        : element.read(item, privacyClass, label, reading);
                if (value != null) {
                    values.add(value);
                }
            }
            values.sort(sorting);
            return values;
        }

        @Override
        public void hash(Object value, Fingerprint fingerprint) {
            List<?> values = (List<?>) value;
            fingerprint.mix(values.size());
            values.forEach(item -> element.hash(item, fingerprint));
        }
    }
}
