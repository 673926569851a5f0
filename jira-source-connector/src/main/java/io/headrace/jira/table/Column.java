package io.headrace.jira.table;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.privacy.PrivacyClass;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.kafka.connect.data.Schema;
import org.jspecify.annotations.Nullable;

/**
 * One typed, documented value of a row, and where Jira keeps it. Immutable: each modifier gives a new column.
 *
 * <p>A path is names joined by dots, such as {@code status.name}. {@code versions[].name} visits each element, {@code
 * a|b} takes the first that has a value, a leading slash starts at the {@linkplain Reading owner} instead of the row's
 * own JSON, and a lone dot is that JSON itself.
 *
 * <p>A text column must say what it tells about people: {@link #impersonal}, {@link #freeText}, {@link #personId} and so
 * on. One that does not is sent only where personal data is kept, and fails a test.
 */
public final class Column {
    /** Finds a column's JSON where a path cannot. It answers a missing node for no value. */
    @FunctionalInterface
    public interface Finder {
        JsonNode find(JsonNode element, JsonNode owner);
    }

    enum Trait {
        KEY,
        OWNER_ID,
        REQUIRED,
        UNCOUNTED,
        EDIT_DATE,
        NULL_WHEN_ABSENT
    }

    private record Location(
            @Nullable String cloud, @Nullable String dataCenter, Finder finder) {}

    private final String name;
    private final String doc;
    private final Content content;
    private final Location location;
    private final PrivacyClass privacyClass;
    private final Set<Trait> traits;

    private Column(
            String name, String doc, Content content, Location location, PrivacyClass privacyClass, Set<Trait> traits) {
        this.name = name;
        this.doc = doc;
        this.content = content;
        this.location = location;
        this.privacyClass = privacyClass;
        this.traits = traits;
    }

    private static Column of(String name, String path, String doc, Content content) {
        if (!name.matches("[A-Za-z_][A-Za-z0-9_]*")) {
            throw new IllegalArgumentException("Avro does not allow the name " + name);
        }
        Location location = new Location(path, path, new JsonPath(path));
        return new Column(name, doc, content, location, PrivacyClass.NONE, EnumSet.noneOf(Trait.class));
    }

    /** Text whose privacy class is still to be given. */
    public static Column string(String name, String path, String doc) {
        return of(name, path, doc, new Content.Scalar(ValueType.STRING)).classed(PrivacyClass.UNDECLARED);
    }

    /** Text that says nothing about people, such as a key or the name of a status. */
    public static Column impersonal(String name, String path, String doc) {
        return string(name, path, doc).impersonal();
    }

    public static Column int32(String name, String path, String doc) {
        return of(name, path, doc, new Content.Scalar(ValueType.INT32));
    }

    public static Column int64(String name, String path, String doc) {
        return of(name, path, doc, new Content.Scalar(ValueType.INT64));
    }

    public static Column float64(String name, String path, String doc) {
        return of(name, path, doc, new Content.Scalar(ValueType.FLOAT64));
    }

    public static Column bool(String name, String path, String doc) {
        return of(name, path, doc, new Content.Scalar(ValueType.BOOLEAN));
    }

    public static Column timestamp(String name, String path, String doc) {
        return of(name, path, doc, new Content.Scalar(ValueType.TIMESTAMP));
    }

    public static Column date(String name, String path, String doc) {
        return of(name, path, doc, new Content.Scalar(ValueType.DATE));
    }

    public static Column struct(String name, String path, Table table, String doc) {
        return of(name, path, doc, new Content.Nested(table));
    }

    /** An optional struct that is not read from Jira, but put into the value afterwards. */
    public static Column supplied(String name, Schema schema, String doc) {
        return of(name, ".", doc, new Content.Supplied(schema));
    }

    /** Sorted by code point; empty when absent. */
    public static Column strings(String name, String path, String doc) {
        return arrayOf(string(name, path, doc));
    }

    /** Sorted; empty when absent. */
    public static Column int64s(String name, String path, String doc) {
        return arrayOf(int64(name, path, doc));
    }

    /** Sorted by the table's {@code id} column, if it has one; empty when absent. */
    public static Column structs(String name, String path, Table table, String doc) {
        return arrayOf(struct(name, path, table, doc));
    }

    private static Column arrayOf(Column element) {
        return element.holding(new Content.Array(element.content, element.content.order()));
    }

    /** Keeps an array in the order in which it is found. */
    public Column inOrder() {
        return holding(new Content.Array(((Content.Array) content).element(), Content.AS_FOUND));
    }

    /** Makes an absent array null instead of empty. */
    public Column nullWhenAbsent() {
        return with(Trait.NULL_WHEN_ABSENT);
    }

    /** Gives Data Center's path, which is read where Cloud's finds nothing. */
    public Column dataCenter(String path) {
        return at(new Location(location.cloud, path, new JsonPath(location.cloud + "|" + path)));
    }

    public Column dataCenterOnly() {
        return at(new Location(null, location.dataCenter, location.finder));
    }

    public Column cloudOnly() {
        return at(new Location(location.cloud, null, location.finder));
    }

    /** Computes the JSON to read. The path then only tells what it is computed from. */
    public Column from(Finder finder) {
        return at(new Location(location.cloud, location.dataCenter, finder));
    }

    /** Passes what the path finds, a missing node included, through a function. */
    public Column map(UnaryOperator<JsonNode> function) {
        return from((element, owner) -> function.apply(location.finder.find(element, owner)));
    }

    /** Makes a string or int64 column part of the primary key. JSON without it gives no row. */
    public Column key() {
        return with(Trait.KEY).required();
    }

    /** Marks the owning issue's id, which is in the Kafka key but not in the {@link RowKey}. */
    public Column ownerId() {
        return with(Trait.OWNER_ID).required();
    }

    public Column required() {
        return with(Trait.REQUIRED);
    }

    /** Marks the timestamp that Jira moves whenever the row is edited. */
    public Column editDate() {
        return with(Trait.EDIT_DATE);
    }

    /** Leaves the column out of the row's hash: a new value alone is no reason to send the row again. */
    public Column uncounted() {
        return with(Trait.UNCOUNTED);
    }

    public Column impersonal() {
        return classed(PrivacyClass.NONE);
    }

    /** The path gives an account id or user key, or a user object, of which this is the stable identity. */
    public Column personId() {
        return classed(PrivacyClass.PERSON_ID);
    }

    /** The path gives a user object, of which this is the name that JQL accepts. */
    public Column personName() {
        return classed(PrivacyClass.PERSON_NAME);
    }

    /** The path gives a user object, of which this is the display name. */
    public Column personDisplayName() {
        return classed(PrivacyClass.PERSON_DISPLAY_NAME);
    }

    public Column personDetail() {
        return classed(PrivacyClass.PERSON_DETAIL);
    }

    /** A struct about one person. */
    public Column person() {
        return classed(PrivacyClass.PERSON);
    }

    public Column freeText() {
        return classed(PrivacyClass.FREE_TEXT);
    }

    /** See {@link PrivacyClass#FIELD_VALUE}. */
    public Column fieldValue() {
        return classed(PrivacyClass.FIELD_VALUE);
    }

    public String name() {
        return name;
    }

    public String doc() {
        return doc;
    }

    /** Such as {@code int64}, {@code timestamp} or {@code array<Comment>}. */
    public String typeName() {
        return content.typeName();
    }

    public Optional<String> cloudPath() {
        return Optional.ofNullable(location.cloud);
    }

    public Optional<String> dataCenterPath() {
        return Optional.ofNullable(location.dataCenter);
    }

    /** The table of a struct, or of an array's structs. */
    public Optional<Table> nested() {
        Content element = content instanceof Content.Array array ? array.element() : content;
        return element instanceof Content.Nested nested ? Optional.of(nested.table()) : Optional.empty();
    }

    public PrivacyClass privacyClass() {
        return privacyClass;
    }

    /** Whether the column, or one inside it, is declared to hold people or what they wrote. */
    public boolean isPersonal() {
        return privacyClass != PrivacyClass.NONE
                || nested().filter(Table::isPersonal).isPresent();
    }

    public boolean holdsText() {
        return typeName().equals("string")
                || typeName().equals("array<string>")
                || nested().filter(Table::holdsText).isPresent();
    }

    /** Whether the column is in the Kafka key. */
    public boolean isKey() {
        return is(Trait.KEY) || is(Trait.OWNER_ID);
    }

    public boolean isCounted() {
        return !is(Trait.UNCOUNTED);
    }

    boolean is(Trait trait) {
        return traits.contains(trait);
    }

    Content content() {
        return content;
    }

    @Nullable
    Object read(JsonNode element, String label, Reading reading) {
        if (privacyClass.hides(reading.privacy())) {
            return null;
        }
        JsonNode node = location.finder.find(element, reading.owner());
        if (node.isMissingNode() && is(Trait.NULL_WHEN_ABSENT)) {
            return null;
        }
        if (is(Trait.KEY)
                && privacyClass == PrivacyClass.NONE
                && node.isTextual()
                && reading.privacy().key(node.textValue()) == null) {
            return null;
        }
        return content.read(node, privacyClass, label, reading);
    }

    private Column holding(Content other) {
        return new Column(name, doc, other, location, privacyClass, traits);
    }

    private Column at(Location other) {
        return new Column(name, doc, content, other, privacyClass, traits);
    }

    private Column classed(PrivacyClass other) {
        return new Column(name, doc, content, location, other, traits);
    }

    private Column with(Trait trait) {
        Set<Trait> more = EnumSet.of(trait);
        more.addAll(traits);
        return new Column(name, doc, content, location, privacyClass, more);
    }
}
