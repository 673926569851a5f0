package io.headrace.jira.jql;

import io.headrace.ingest.Parameters;
import io.headrace.ingest.settings.InvalidSetting;
import io.headrace.ingest.settings.SettingGroup;
import io.headrace.ingest.settings.Syntax;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;

/** Which issues to read: by JQL, by a saved filter or by lists, and within which {@code updated} dates. */
public final class FilterSettings {
    static final String JQL = "jira.jql";
    static final String FILTER_ID = "jira.filter.id";
    private static final String UPDATED_FROM = "jira.updated.from";
    private static final String UPDATED_TO = "jira.updated.to";

    private static final int LONGEST_JQL = 100_000;
    private static final Syntax<String> QUERY = Syntax.of("JQL", FilterSettings::query);
    private static final Syntax<Long> ID = Syntax.of("number or URL", FilterSettings::filterId);
    private static final Pattern ID_OR_ADDRESS =
            Pattern.compile("(?:.*[?&](?:filter|requestId)=|.*/filters?/)?(\\d{1,18})(?:[&#/].*)?");

    final Optional<String> jql;
    final Optional<Long> filterId;
    final Map<Criterion, List<String>> lists = new EnumMap<>(Criterion.class);
    private final Optional<Instant> updatedFrom;
    private final Optional<Instant> updatedBefore;

    private FilterSettings(AbstractConfig config) {
        jql = QUERY.find(config, JQL);
        filterId = ID.find(config, FILTER_ID);
        for (Criterion criterion : Criterion.values()) {
            List<String> values = Syntax.LIST.get(config, criterion.key);
            if (!values.isEmpty()) {
                lists.put(criterion, values);
            }
        }
        updatedFrom = Syntax.START_INSTANT.find(config, UPDATED_FROM);
        updatedBefore = Syntax.END_INSTANT
                .find(config, UPDATED_TO)
                .map(last -> last.truncatedTo(ChronoUnit.MILLIS).plusMillis(1));
    }

    public static ConfigDef define(ConfigDef definition) {
        SettingGroup group = SettingGroup.in(definition, "Issues to read")
                .optional(
                        JQL,
                        QUERY,
                        "JQL",
                        "A query for the issues to read. Its ORDER BY is ignored, and `${name}` stands for a"
                                + " parameter. Use this, a saved filter or the lists below; with none of them, every"
                                + " visible issue is read."
                                + " Parameters reach Jira as escaped literals. Jira reads dates, `${day}` included, in"
                                + " the account's time zone; `${time}` is exact. At most 100,000 characters.")
                .optional(
                        FILTER_ID,
                        ID,
                        "Saved filter",
                        "The id or address of a saved filter. Edits to it are followed."
                                + " It must be shared with the account.");
        for (Criterion criterion : Criterion.values()) {
            group.optional(criterion.key, Syntax.LIST, criterion.displayName, criterion.help);
        }
        return group.optional(
                        UPDATED_FROM,
                        Syntax.START_INSTANT,
                        "Updated from",
                        "Read only issues updated at or after this time, in UTC unless it has an offset. It never"
                                + " causes a tombstone.")
                .optional(
                        UPDATED_TO,
                        Syntax.END_INSTANT,
                        "Updated to",
                        "Read only issues updated at or before this time; a bare day means all of it. It never causes"
                                + " a tombstone.")
                .definition();
    }

    public static FilterSettings from(AbstractConfig config) {
        FilterSettings settings = new FilterSettings(config);
        List<String> ways = new ArrayList<>();
        settings.jql.ifPresent(unused -> ways.add(JQL));
        settings.filterId.ifPresent(unused -> ways.add(FILTER_ID));
        settings.lists.keySet().stream().findFirst().ifPresent(criterion -> ways.add(criterion.key));
        if (ways.size() > 1) {
            throw new InvalidSetting(
                    ways.get(1),
                    "It cannot be combined with " + ways.get(0) + ". Use JQL, a saved filter or the lists.");
        }
        if (!settings.updatedFrom.orElse(Instant.MIN).isBefore(settings.updatedBefore.orElse(Instant.MAX))) {
            throw new InvalidSetting(UPDATED_TO, "It is before " + UPDATED_FROM + ". Swap the two.");
        }
        return settings;
    }

    /** Inclusive. */
    public Optional<Instant> updatedFrom() {
        return updatedFrom;
    }

    /** Exclusive: the first millisecond after {@code jira.updated.to}. */
    public Optional<Instant> updatedBefore() {
        return updatedBefore;
    }

    /** Whether {@code jira.jql} has a relative date or a parameter. Only {@link IssueFilter} knows a saved filter. */
    public boolean isRelative() {
        return jql.filter(
                        text -> Parameters.appearIn(text) || JqlText.parse(text).isRelative())
                .isPresent();
    }

    private static String query(String text) {
        if (text.length() > LONGEST_JQL) {
            throw new IllegalArgumentException("It is longer than " + LONGEST_JQL + " characters.");
        }
        JqlText.parse(text);
        return text;
    }

    private static long filterId(String text) {
        Matcher id = ID_OR_ADDRESS.matcher(text);
        if (!id.matches()) {
            throw new IllegalArgumentException("Give the number that follows filter= in the saved filter's address.");
        }
        return Long.parseLong(id.group(1));
    }
}
