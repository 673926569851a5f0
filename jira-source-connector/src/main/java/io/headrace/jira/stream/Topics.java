package io.headrace.jira.stream;

import io.headrace.ingest.connect.JobSettings;
import io.headrace.ingest.settings.InvalidSetting;
import io.headrace.jira.flat.SqlNames;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.common.config.ConfigException;

/** Names each stream's topic. */
public record Topics(String pattern, String prefix, boolean flat) {
    private static final Pattern PREFIX = placeholder("prefix|topic\\.prefix");
    // The last two are how Confluent's connector spells it.
    private static final Pattern STREAM = placeholder("stream|resourceName|entityName");
    private static final Pattern LEGAL = Pattern.compile("[A-Za-z0-9._-]{1,249}");

    public String of(String stream) {
        String prefixed = PREFIX.matcher(pattern).replaceAll(Matcher.quoteReplacement(prefix));
        String topic = STREAM.matcher(prefixed).replaceAll(Matcher.quoteReplacement(stream));
        return flat ? SqlNames.table(topic) : topic;
    }

    /** Checks unselected streams too, since an issue that is too large spills into theirs. */
    void check(List<KnownStream> known) {
        if (!STREAM.matcher(pattern).find()) {
            throw refusal("It must contain ${stream}: streams differ in their keys, so each needs its own topic.");
        }
        for (KnownStream stream : known) {
            String topic = of(stream.name());
            if (!LEGAL.matcher(topic).matches()) {
                throw refusal("Kafka would refuse the topic '" + topic + "'. Use ${prefix}, ${stream}, letters, "
                        + "digits, '.', '_' and '-', for at most 249 characters.");
            }
            if (flat && topic.length() > SqlNames.LONGEST) {
                throw new InvalidSetting(
                        JobSettings.TOPIC_PREFIX,
                        prefix,
                        "The table " + topic + " would have more than " + SqlNames.LONGEST
                                + " characters. Shorten the prefix or " + StreamSettings.TOPIC_NAME_PATTERN + ".");
            }
            // Kafka holds two names that differ only in '.' and '_' to be one.
            if (topic.replace('.', '_').equals(prefix.replace('.', '_') + "-status")) {
                throw refusal("The stream " + stream.name() + " would go to the status topic. Choose another name.");
            }
        }
    }

    private ConfigException refusal(String reason) {
        return new InvalidSetting(StreamSettings.TOPIC_NAME_PATTERN, pattern, reason);
    }

    private static Pattern placeholder(String names) {
        return Pattern.compile("\\$\\{\\s*(?:" + names + ")\\s*}", Pattern.CASE_INSENSITIVE);
    }
}
