package io.headrace.jira.stream;

import io.headrace.ingest.connect.JobSettings;
import io.headrace.ingest.settings.InvalidSetting;
import io.headrace.ingest.settings.SettingGroup;
import io.headrace.ingest.settings.Spelling;
import io.headrace.ingest.settings.Syntax;
import io.headrace.jira.flat.RecordFormat;
import io.headrace.jira.stream.KnownStream.Kind;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;

/** Which streams to send, where to, and what is set for single ones. */
public final class StreamSettings {
    public static final String STREAMS = "streams";
    private static final String EXCLUDE = "streams.exclude";
    static final String TOPIC_NAME_PATTERN = "topic.name.pattern";

    private static final String ISSUES = "issues";
    private static final String START = ".start";
    private static final String POLL_INTERVAL = ".poll.interval";
    private static final String TRACK_UPDATES = ".track.updates";
    private static final List<String> SUFFIXES = List.of(START, POLL_INTERVAL, TRACK_UPDATES);

    private static final Syntax<List<StreamPattern>> PATTERNS =
            Syntax.LIST.map(names -> names.stream().map(StreamPattern::new).toList());
    private static final Syntax<Boolean> FLAG = Syntax.TEXT
            .where(text -> text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"), "Use true or false.")
            .map(Boolean::parseBoolean);

    private final List<StreamPattern> included;
    private final List<StreamPattern> excluded;
    private final RecordFormat format;
    private final Topics topics;
    private final PerStreamSetting<Instant> start;
    private final PerStreamSetting<Duration> pollInterval;
    private final PerStreamSetting<Boolean> trackUpdates;

    private StreamSettings(AbstractConfig config) {
        included = PATTERNS.get(config, STREAMS);
        excluded = PATTERNS.get(config, EXCLUDE);
        format = RecordFormat.from(config);
        topics = new Topics(
                Syntax.TEXT.get(config, TOPIC_NAME_PATTERN),
                JobSettings.PREFIX.get(config, JobSettings.TOPIC_PREFIX),
                format.flat());
        Map<String, String> perStream = perStreamSettings(config);
        start = PerStreamSetting.read(perStream, START, Syntax.START_INSTANT);
        pollInterval = PerStreamSetting.read(perStream, POLL_INTERVAL, Syntax.POSITIVE_DURATION);
        trackUpdates = PerStreamSetting.read(perStream, TRACK_UPDATES, FLAG);
    }

    public static ConfigDef define(ConfigDef definition) {
        SettingGroup.in(definition, "Streams")
                .defaulted(
                        STREAMS,
                        PATTERNS,
                        ISSUES,
                        "Streams",
                        "The objects to send, each to its own topic. Case and separators in names do not matter."
                                + " `*` and `%` are wildcards, which reach the domain layer only as `domain.*`, and never"
                                + " select `attachment_contents`, `development_commits`, `issue_events` or `sprint_reports`."
                                + " A stream whose feature is switched off in Jira, such as `votes`, is refused by name and"
                                + " skipped by wildcard. One stream is tuned with `stream.<name>.start`,"
                                + " `stream.<name>.poll.interval` and `stream.<name>.track.updates`.")
                .optional(
                        EXCLUDE,
                        PATTERNS,
                        "Excluded streams",
                        "Streams to leave out, by name or wildcard. It wins over `streams`.")
                .defaulted(
                        TOPIC_NAME_PATTERN,
                        Syntax.TEXT,
                        "${prefix}.${stream}",
                        "Topic name pattern",
                        "The name of each stream's topic. `${prefix}` is `topic.prefix`; `${stream}` is required.");
        return RecordFormat.define(definition);
    }

    public static StreamSettings from(AbstractConfig config) {
        return new StreamSettings(config);
    }

    /** Applies the settings to the streams that exist, or throws a {@link ConfigException} that names the key. */
    public StreamSelection resolve(List<KnownStream> known) {
        included.forEach(pattern -> pattern.among(known, STREAMS));
        excluded.forEach(pattern -> pattern.among(known, EXCLUDE));
        start.check(known, stream -> followsIssues(stream, START).or(() -> hasNoStart(stream)));
        pollInterval.check(known, stream -> followsIssues(stream, POLL_INTERVAL));
        trackUpdates.check(known, stream -> Optional.empty());
        topics.check(known);

        List<SelectedStream> selected = new ArrayList<>();
        known.forEach(stream -> select(stream).ifPresent(selected::add));
        if (selected.isEmpty()) {
            throw new InvalidSetting(
                    STREAMS,
                    included.stream().map(StreamPattern::typed).toList(),
                    "No stream is left to send. Name one that " + EXCLUDE + " does not match.");
        }
        return new StreamSelection(
                selected.stream().distinct().toList(), topics, format, start.of(ISSUES), pollInterval.of(ISSUES));
    }

    private Optional<SelectedStream> select(KnownStream stream) {
        String name = stream.name();
        List<StreamPattern> matching =
                included.stream().filter(pattern -> pattern.matches(name)).toList();
        boolean outright = matching.stream().anyMatch(StreamPattern::isName);
        boolean wanted = outright || (!matching.isEmpty() && !stream.isOptIn());
        if (!wanted || excluded.stream().anyMatch(pattern -> pattern.matches(name))) {
            return Optional.empty();
        }
        String leader = stream.isIssueOwned() ? ISSUES : name;
        return Optional.of(
                new SelectedStream(name, outright, start.of(leader), pollInterval.of(leader), trackUpdates.of(name)));
    }

    private static Optional<String> followsIssues(KnownStream stream, String suffix) {
        return stream.isIssueOwned() && !stream.name().equals(ISSUES)
                ? Optional.of(stream.name() + " is read together with issues. Set stream.issues" + suffix + " instead.")
                : Optional.empty();
    }

    private static Optional<String> hasNoStart(KnownStream stream) {
        return stream.kind() == Kind.MIRROR || stream.kind() == Kind.MIRROR_OPT_IN
                ? Optional.of(
                        "Jira cannot list " + stream.name() + " by date, so it is read whole. Remove this setting.")
                : Optional.empty();
    }

    private static Map<String, String> perStreamSettings(AbstractConfig config) {
        Map<String, String> settings = new TreeMap<>();
        config.originals().forEach((key, value) -> {
            String prefix = PerStreamSetting.PREFIX;
            if (value != null && key.regionMatches(true, 0, prefix, 0, prefix.length())) {
                settings.put(key, value.toString());
            }
        });
        settings.forEach((key, value) -> {
            if (SUFFIXES.stream().noneMatch(suffix -> PerStreamSetting.hasSuffix(key, suffix))) {
                String stem = key.replaceFirst("(?i)^(stream\\.(?:domain\\.)?[^.]*).*", "$1");
                List<String> candidates = new ArrayList<>(List.of(EXCLUDE));
                SUFFIXES.forEach(suffix -> candidates.add(stem + suffix));
                throw new InvalidSetting(
                        key, value, "There is no such setting." + Spelling.suggestion(key, candidates));
            }
        });
        return settings;
    }
}
