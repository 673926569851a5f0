package io.headrace.jira.issue;

import io.headrace.ingest.settings.InvalidSetting;
import io.headrace.ingest.settings.SettingGroup;
import io.headrace.ingest.settings.Syntax;
import io.headrace.jira.field.CustomFieldChoice;
import io.headrace.jira.privacy.Privacy;
import io.headrace.jira.table.Table;
import io.headrace.mirror.row.Fingerprint;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.types.Password;

/**
 * The settings that decide what records hold.
 *
 * @param spillBytes the size above which an issue sends its comments and worklogs to their own topics
 */
public record RecordSettings(
        List<String> excludedFields,
        CustomFieldChoice customFields,
        List<String> storyPointsFields,
        List<String> ignoredFields,
        TextFormat textFormat,
        long maxRecordBytes,
        long spillBytes,
        long maxAttachmentBytes,
        Privacy privacy,
        RestrictedContent restrictedContent) {
    static final String EXCLUDED_FIELDS = "issue.fields.exclude";
    public static final String CUSTOM_FIELDS = "custom.fields";
    public static final String STORY_POINTS_FIELDS = "story.points.fields";
    public static final String IGNORED_FIELDS = "change.ignore.fields";
    private static final String TEXT_FORMAT = "text.format";
    public static final String MAX_RECORD_BYTES = "max.record.bytes";
    private static final String MAX_ATTACHMENT_BYTES = "attachment.max.bytes";
    private static final String PERSONAL_DATA = "personal.data";
    private static final String PERSONAL_DATA_KEY = "personal.data.key";
    private static final String RESTRICTED_CONTENT = "restricted.content";

    private static final int SHORTEST_KEY = 16;
    private static final Syntax<CustomFieldChoice> CHOICE = Syntax.LIST.map(CustomFieldChoice::parse);
    private static final Syntax<List<String>> FIELD_IDS = Syntax.LIST.map(
            items -> items.stream().map(CustomFieldChoice::fieldId).toList());
    private static final Syntax<TextFormat> FORMAT = Syntax.choice(TextFormat.class);
    private static final Syntax<Long> RECORD_SIZE = Syntax.BYTES.where(
            bytes -> bytes >= 16 << 10 && bytes <= 1 << 30,
            "It must be between 16KB and 1GB. An issue's schema alone takes about 11KB as JSON.");
    private static final Syntax<Privacy.Mode> PRIVACY_MODE = Syntax.choice(Privacy.Mode.class);
    private static final Syntax<RestrictedContent> RESTRICTED = Syntax.choice(RestrictedContent.class);

    public enum TextFormat {
        WIKI,
        HTML,
        MARKDOWN,
        PLAIN;

        /** Whether the connector makes it from Jira's HTML. Only these reach worklogs and the domain tables. */
        public boolean isConverted() {
            return this == MARKDOWN || this == PLAIN;
        }

        /** The shape of a stream that only the converted formats alter. */
        public int shapeIfConverted(int shape) {
            return isConverted() ? Fingerprint.of(shape, this) : shape;
        }
    }

    public enum RestrictedContent {
        MARK,
        WITHHOLD
    }

    public static ConfigDef define(ConfigDef definition) {
        return SettingGroup.in(definition, "Records")
                .optional(
                        EXCLUDED_FIELDS,
                        Syntax.LIST,
                        "Fields to leave out",
                        "Top-level fields of the issue record to remove from the schema, such as `comments, worklog`."
                                + " They are not requested from Jira unless another stream needs them.")
                .optional(
                        CUSTOM_FIELDS,
                        CHOICE,
                        "Custom fields as columns",
                        "Custom fields that get typed columns: ids, each with an optional alias"
                                + " (`customfield_10020:team`), or `*` for all. An id that Jira does not list is logged, and"
                                + " gets its column once it is listed. In the flat layout `*` takes the oldest fields, up to"
                                + " 150 columns, and an alias that could repeat a column's name is refused. Sinks drop no"
                                + " columns, so drop a deleted field's yourself.")
                .optional(
                        STORY_POINTS_FIELDS,
                        FIELD_IDS,
                        "Story point fields",
                        "Ids of the custom fields that hold story points; the first with a value is used. By"
                                + " default, the number field named Story Points, then Jira's own estimate; the reverse in"
                                + " team-managed projects. Translations count, and so do near names and select lists if no"
                                + " field has that name. The log names the choice.")
                .optional(
                        IGNORED_FIELDS,
                        Syntax.LIST,
                        "Changes to ignore",
                        "Ids of custom fields, or top-level fields of the issue record, whose change alone does"
                                + " not send the issue again. If changing the field also updates the issue, add"
                                + " `updateDate`.")
                .defaulted(
                        TEXT_FORMAT,
                        FORMAT,
                        "wiki",
                        "Rich text format",
                        "The form of descriptions, environments, comments and multi-line custom fields."
                                + " `markdown` and `plain` also apply to worklogs and the domain tables. The history, and an"
                                + " issue's worklogs after the first 20, stay in wiki markup, since Jira does not render"
                                + " them.")
                .defaulted(
                        MAX_RECORD_BYTES,
                        RECORD_SIZE,
                        "1000000",
                        "Largest record",
                        "An issue larger than this, as JSON with its schema, sends its comments and worklogs to their"
                                + " own topics; in the flat layout, from half this size. The default fits Kafka's 1 MiB."
                                + " A row that is still too large goes to `payload.store`. Without one, its longest"
                                + " texts and then its lists are cut to fit, with the warning `record:truncated`.")
                .defaulted(
                        MAX_ATTACHMENT_BYTES,
                        Syntax.BYTES,
                        "100MB",
                        "Largest attachment",
                        "The stream `attachment_contents` stores files up to this size. A larger file gets a row that"
                                + " says so, and is copied if you raise the limit."
                                + " Redirects are followed without Jira's credentials, and never from https to http.")
                .group("Privacy")
                .defaulted(
                        PERSONAL_DATA,
                        PRIVACY_MODE,
                        "keep",
                        "Personal data",
                        "Whether people's names, ids and addresses are sent as they are, replaced by keyed hashes, or"
                                + " dropped along with free text."
                                + " Free text includes worklog text, goals, app fields and the names of filters and"
                                + " dashboards. Under `drop`, a custom field whose id is in `custom.fields` (`*` does"
                                + " not count) is still sent, without its people, and a row whose key names a person is"
                                + " not. Both modes also clear `active` in an issue's users.")
                .secret(
                        PERSONAL_DATA_KEY,
                        "Pseudonym key",
                        "The secret from which pseudonyms are derived, at least 16 characters. Required by"
                                + " `personal.data=pseudonymize`."
                                + " A pseudonym is the first 128 bits of an HMAC-SHA256, in hexadecimal.")
                .defaulted(
                        RESTRICTED_CONTENT,
                        RESTRICTED,
                        "mark",
                        "Restricted content",
                        "Whether issues with a security level, restricted comments and worklogs, and internal"
                                + " service-desk notes are sent and marked, or withheld from every stream."
                                + " Under `withhold`, an issue waits until all its comments and worklogs can be read,"
                                + " and if any is withheld, a partly readable history replaces the earlier rows. On Data"
                                + " Center, finding internal notes costs a request for each service-desk issue with"
                                + " comments.")
                .definition();
    }

    public static RecordSettings from(AbstractConfig config) {
        return new RecordSettings(
                Syntax.LIST.get(config, EXCLUDED_FIELDS),
                CHOICE.get(config, CUSTOM_FIELDS),
                FIELD_IDS.get(config, STORY_POINTS_FIELDS),
                Syntax.LIST.get(config, IGNORED_FIELDS).stream()
                        .map(name -> name.matches(".*\\d.*")
                                ? FIELD_IDS.parse(IGNORED_FIELDS, name).get(0)
                                : name)
                        .toList(),
                FORMAT.get(config, TEXT_FORMAT),
                RECORD_SIZE.get(config, MAX_RECORD_BYTES),
                RECORD_SIZE.get(config, MAX_RECORD_BYTES),
                Syntax.BYTES.get(config, MAX_ATTACHMENT_BYTES),
                privacy(config),
                RESTRICTED.get(config, RESTRICTED_CONTENT));
    }

    /** These settings alone, with defaults for those not given. */
    public static RecordSettings of(Map<String, String> settings) {
        return from(new AbstractConfig(define(new ConfigDef()), settings, false));
    }

    private static Privacy privacy(AbstractConfig config) {
        return switch (PRIVACY_MODE.get(config, PERSONAL_DATA)) {
            case KEEP -> Privacy.KEEP;
            case DROP -> Privacy.DROP;
            case PSEUDONYMIZE -> {
                Password key = config.getPassword(PERSONAL_DATA_KEY);
                if (key == null || key.value().strip().length() < SHORTEST_KEY) {
                    throw new InvalidSetting(
                            PERSONAL_DATA_KEY,
                            key,
                            "Pseudonyms need a secret of at least 16 characters, or anyone could compute them."
                                    + " Make one with: openssl rand -hex 32");
                }
                yield Privacy.pseudonymize(key.value().strip());
            }
        };
    }

    /** These settings for an issue record that has less room: without some fields, and with other limits. */
    public RecordSettings narrowed(List<String> leftOut, CustomFieldChoice typed, long spillAbove) {
        return new RecordSettings(
                Stream.concat(excludedFields.stream(), leftOut.stream()).toList(),
                typed,
                storyPointsFields,
                ignoredFields,
                textFormat,
                maxRecordBytes,
                spillAbove,
                maxAttachmentBytes,
                privacy,
                restrictedContent);
    }

    /** Every column that the named custom fields can get, whatever their types are or become. */
    public List<String> possibleTypedColumns() {
        return customFields.named().values().stream()
                .flatMap(stem -> TypedColumns.SUFFIXES.stream().map(stem::concat))
                .toList();
    }

    public boolean withholds() {
        return restrictedContent == RestrictedContent.WITHHOLD;
    }

    /** A hash of the two settings that decide what any stream may reveal, for {@link RowStream#shape()}. */
    public int disclosureShape() {
        return Fingerprint.of(privacy.shape(), restrictedContent);
    }

    /** A hash of the custom fields whose text stays although free text is dropped; 0 where none is dropped. */
    int namedTextShape() {
        return privacy.mode() == Privacy.Mode.DROP ? customFields.shape() : 0;
    }

    /** As {@link #disclosureShape()}, but without {@code personal.data} where that leaves the table's rows alone. */
    int disclosureShape(Table table) {
        boolean masked = table.isPersonal() || (table.holdsText() && privacy.mode() != Privacy.Mode.KEEP);
        return masked ? disclosureShape() : Fingerprint.of(restrictedContent);
    }

    /**
     * The {@link RowStream#restrictions()} of a stream that is made from issues.
     *
     * @param personal whether {@code personal.data} can alter any of its columns
     */
    public Set<Integer> restrictions(boolean personal) {
        Set<Integer> hashes = new HashSet<>(personal ? Privacy.restrictions(privacy.shape()) : Set.of());
        if (withholds()) {
            hashes.add(Fingerprint.of(restrictedContent));
        }
        return Set.copyOf(hashes);
    }
}
