package io.headrace.jira.config;

import io.headrace.ingest.connect.JobSettings;
import io.headrace.ingest.payload.PayloadSettings;
import io.headrace.ingest.settings.Problems;
import io.headrace.ingest.settings.SettingGroup;
import io.headrace.ingest.settings.StrayKeys;
import io.headrace.ingest.settings.Syntax;
import io.headrace.jira.client.connection.ConnectionSettings;
import io.headrace.jira.domain.DomainSettings;
import io.headrace.jira.domain.JiraDomain;
import io.headrace.jira.flat.FlatIssues;
import io.headrace.jira.issue.AttachmentContents;
import io.headrace.jira.issue.Families;
import io.headrace.jira.issue.RecordSettings;
import io.headrace.jira.jql.FilterSettings;
import io.headrace.jira.objects.Catalogue;
import io.headrace.jira.stream.KnownStream;
import io.headrace.jira.stream.StreamSelection;
import io.headrace.jira.stream.StreamSettings;
import io.headrace.jira.sync.SyncSettings;
import io.headrace.mirror.ledger.Resend;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.Importance;

/** Every setting of the Jira connector, parsed. */
public record JiraConfig(
        ConnectionSettings connection,
        FilterSettings filter,
        StreamSelection streams,
        SyncSettings sync,
        RecordSettings records,
        DomainSettings domain,
        JobSettings job) {
    /** What nearly everyone sets, beside the required settings. */
    private static final List<String> ESSENTIAL =
            List.of("jira.username", "jira.api.token", "jira.projects", "jira.jql", StreamSettings.STREAMS);

    /** Settings with a default that many change. */
    private static final List<String> COMMON = List.of("poll.interval", "max.concurrent.requests");

    /** The starts of the keys that few sites need. */
    private static final List<String> RARE = List.of("jira.gateway.", "jira.proxy.", "jira.ssl.", "domain.");

    private static final ConfigDef DEFINITION = definition();
    static final List<KnownStream> STREAMS = knownStreams();

    public static ConfigDef definition() {
        ConfigDef definition = new ConfigDef();
        ConnectionSettings.define(definition);
        FilterSettings.define(definition);
        StreamSettings.define(definition);
        SyncSettings.define(definition);
        RecordSettings.define(definition);
        DomainSettings.define(definition);
        JobSettings.define(definition);
        SettingGroup.extendHelp(
                definition,
                JobSettings.STALL_TIMEOUT,
                "If set, it also limits how long an outage of Jira is waited out, which is otherwise 24 hours.");
        SettingGroup.rank(definition, Importance.HIGH, ESSENTIAL);
        SettingGroup.rank(definition, Importance.MEDIUM, COMMON);
        SettingGroup.rank(
                definition,
                Importance.LOW,
                definition.names().stream()
                        .filter(key -> RARE.stream().anyMatch(key::startsWith))
                        .toList());
        return definition;
    }

    /** Mistyped keys of this connector, those of Confluent's, and other names for ours. */
    public static StrayKeys strayKeys() {
        return new StrayKeys(
                List.of("jira.", "domain."),
                key -> ConfluentSettings.adviceOn(key, DEFINITION.names())
                        .map(advice -> key + " is a setting of Confluent's Jira connector. " + advice)
                        .or(() -> SettingSynonyms.adviceOn(key, DEFINITION.names())));
    }

    /** Parses the settings without contacting anything. A {@code ConfigException} tells of every mistake found. */
    public static JiraConfig from(Map<String, String> settings) {
        Problems problems = new Problems();
        return read(settings, problems).orElseThrow(problems::asException);
    }

    /** Empty if there are problems. One package's mistake does not hide another's. */
    static Optional<JiraConfig> read(Map<String, String> settings, Problems problems) {
        Optional<AbstractConfig> parsed = problems.parse(DEFINITION, settings);
        if (parsed.isEmpty()) {
            return Optional.empty();
        }
        AbstractConfig config = parsed.get();
        Checks checks = new Checks(problems);
        var connection = checks.attempt(() -> ConnectionSettings.from(config));
        var filter = checks.attempt(() -> FilterSettings.from(config));
        var streams = checks.attempt(() -> StreamSettings.from(config).resolve(STREAMS));
        var sync = checks.attempt(() -> SyncSettings.from(config, STREAMS));
        var given = checks.attempt(() -> RecordSettings.from(config));
        var domain = checks.attempt(() -> DomainSettings.from(config));
        var job = JobSettings.read(settings, problems);
        var records = given.flatMap(typed -> checks.attempt(() -> {
            Families.check(typed);
            return streams.map(chosen -> FlatIssues.adapt(typed, chosen.format(), chosen::contains))
                    .orElse(typed);
        }));
        Set<String> toResend =
                sync.flatMap(SyncSettings::resend).map(Resend::streams).orElse(Set.of());
        if (streams.isPresent()
                && !toResend.isEmpty()
                && toResend.stream()
                        .noneMatch(name -> streams.get().contains(name)
                                || Families.spillStreams().contains(name))) {
            problems.add(
                    SyncSettings.RESEND_STREAMS,
                    "None of these streams is sent. Name one that " + StreamSettings.STREAMS + " selects.");
        }
        if (sync.isPresent() && filter.isPresent()) {
            checks.run(() -> sync.get().requireDeleteModeIf(filter.get().isRelative()));
        }
        if (streams.filter(selected -> selected.contains(AttachmentContents.NAME))
                        .isPresent()
                && Syntax.TEXT.find(config, PayloadSettings.STORE).isEmpty()) {
            problems.add(
                    PayloadSettings.STORE,
                    "The stream " + AttachmentContents.NAME + " needs " + PayloadSettings.STORE + " for its files.");
        }
        if (!problems.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new JiraConfig(
                connection.orElseThrow(),
                filter.orElseThrow(),
                streams.orElseThrow(),
                sync.orElseThrow(),
                records.orElseThrow(),
                domain.orElseThrow(),
                job.orElseThrow()));
    }

    private static List<KnownStream> knownStreams() {
        List<KnownStream> known = new ArrayList<>(Catalogue.knownStreams());
        known.addAll(OwnedStreams.known());
        known.addAll(JiraDomain.known());
        return List.copyOf(known);
    }
}
