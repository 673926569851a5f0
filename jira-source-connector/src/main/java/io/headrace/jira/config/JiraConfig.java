package io.headrace.jira.config;

import io.headrace.ingest.connect.JobSettings;
import io.headrace.ingest.payload.PayloadSettings;
import io.headrace.ingest.settings.StrayKeys;
import io.headrace.ingest.settings.Syntax;
import io.headrace.jira.client.connection.ConnectionSettings;
import io.headrace.jira.domain.DomainSettings;
import io.headrace.jira.domain.JiraDomain;
import io.headrace.jira.issue.AttachmentContents;
import io.headrace.jira.issue.Families;
import io.headrace.jira.issue.RecordSettings;
import io.headrace.jira.jql.FilterSettings;
import io.headrace.jira.objects.Catalogue;
import io.headrace.jira.stream.KnownStream;
import io.headrace.jira.stream.KnownStream.Kind;
import io.headrace.jira.stream.StreamSelection;
import io.headrace.jira.stream.StreamSettings;
import io.headrace.jira.sync.SyncSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;

/** Every setting of the Jira connector, parsed. */
public record JiraConfig(
        ConnectionSettings connection,
        FilterSettings filter,
        StreamSelection streams,
        SyncSettings sync,
        RecordSettings records,
        DomainSettings domain,
        JobSettings job) {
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
        return JobSettings.define(definition);
    }

    /** Mistyped keys of this connector, and those of Confluent's. */
    public static StrayKeys strayKeys() {
        return new StrayKeys(
                List.of("jira.", "domain."),
                key -> ConfluentSettings.adviceOn(key, DEFINITION.names())
                        .map(advice -> key + " is a setting of Confluent's Jira connector. " + advice));
    }

    /** Parses the settings without contacting anything. A {@code ConfigException} tells of every mistake found. */
    public static JiraConfig from(Map<String, String> settings) {
        Problems problems = new Problems();
        return read(settings, problems).orElseThrow(problems::asException);
    }

    /** Empty if there are problems. One package's mistake does not hide another's. */
    static Optional<JiraConfig> read(Map<String, String> settings, Problems problems) {
        Optional<AbstractConfig> parsed = problems.attempt(() -> new AbstractConfig(DEFINITION, settings, false));
        if (parsed.isEmpty()) {
            return Optional.empty();
        }
        AbstractConfig config = parsed.get();
        var connection = problems.attempt(() -> ConnectionSettings.from(config));
        var filter = problems.attempt(() -> FilterSettings.from(config));
        var streams = problems.attempt(() -> StreamSettings.from(config).resolve(STREAMS));
        var sync = problems.attempt(() -> SyncSettings.from(config));
        var records = problems.attempt(() -> RecordSettings.from(config));
        var domain = problems.attempt(() -> DomainSettings.from(config));
        var job = problems.attempt(() -> JobSettings.from(settings));
        records.ifPresent(given -> problems.check(() -> Families.check(given)));
        if (sync.isPresent() && filter.isPresent()) {
            problems.check(() -> sync.get().requireDeleteModeIf(filter.get().isRelative()));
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
        new Families(RecordSettings.of(Map.of()), "", name -> false, List.of())
                .streams()
                .keySet()
                .forEach(name -> known.add(new KnownStream(
                        name, name.equals(AttachmentContents.NAME) ? Kind.ISSUE_OWNED_OPT_IN : Kind.ISSUE_OWNED)));
        known.addAll(JiraDomain.known());
        return List.copyOf(known);
    }
}
