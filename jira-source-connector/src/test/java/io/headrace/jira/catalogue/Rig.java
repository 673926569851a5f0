package io.headrace.jira.catalogue;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.ingest.Firing;
import io.headrace.ingest.IngestionRecord;
import io.headrace.ingest.Parameters;
import io.headrace.ingest.Schedule;
import io.headrace.ingest.parallel.Workers;
import io.headrace.jira.client.InProcessSite;
import io.headrace.jira.client.Jira;
import io.headrace.jira.domain.DomainSettings;
import io.headrace.jira.domain.JiraDomain;
import io.headrace.jira.issue.RecordSettings;
import io.headrace.jira.jql.FilterSettings;
import io.headrace.jira.jql.IssueFilter;
import io.headrace.jira.lists.Lists;
import io.headrace.jira.objects.Catalogue;
import io.headrace.jira.stream.KnownStream;
import io.headrace.jira.stream.Removal;
import io.headrace.jira.stream.StreamRecords;
import io.headrace.jira.stream.StreamSelection;
import io.headrace.jira.stream.StreamSettings;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.ObjectRow;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.data.Struct;

/** The catalogue's jobs between a simulated site and a {@link Cluster}. Topics are named after their streams. */
final class Rig {
    static final CatalogueRules MIRRORING =
            new CatalogueRules(false, true, EnumSet.allOf(Removal.class), Optional.empty(), Optional.empty());

    private static final ConfigDef DEFINITION =
            DomainSettings.define(FilterSettings.define(RecordSettings.define(StreamSettings.define(new ConfigDef()
                    .define("topic.prefix", ConfigDef.Type.STRING, "jira", ConfigDef.Importance.HIGH, "")))));

    final JiraSimulator jira;
    final Cluster cluster;
    final List<CatalogueTask> tasks = new ArrayList<>();
    CatalogueRules rules = MIRRORING;
    List<Schedule> schedules = List.of();

    private final InProcessSite site;
    private final Map<String, String> settings = new HashMap<>(Map.of("topic.name.pattern", "${stream}"));

    Rig(Deployment deployment, String streams) {
        this(JiraSimulator.builder(deployment).issues(100), streams);
    }

    Rig(JiraSimulator.Builder builder, String streams) {
        site = new InProcessSite(builder);
        jira = site.simulator;
        cluster = new Cluster(site.clock);
        settings.put("streams", streams);
    }

    /** Takes effect at the next start. */
    Rig set(String key, String value) {
        settings.put(key, value);
        return this;
    }

    Rig started() throws Exception {
        start(1);
        return this;
    }

    /** Starts new tasks on the stored offsets, and gives what their first round sends. */
    List<IngestionRecord> start(int taskCount) throws Exception {
        tasks.clear();
        cluster.results.clear();
        Jira client = site.client();
        RecordSettings records = RecordSettings.from(config());
        StreamSelection selection = selection();
        IssueFilter filter = filter(client);
        StreamRecords streamRecords = new StreamRecords(
                selection.topics(), client.site().address(), records.maxRecordBytes(), false, cluster.metrics());
        for (int index = 0; index < taskCount; index++) {
            JiraDomain domain = new JiraDomain(DomainSettings.from(config()), records, client);
            CatalogueTask task = new CatalogueTask(index, taskCount, schedules, cluster);
            new CatalogueJobs(client, new Workers(Runnable::run, 1), () -> filter, records, streamRecords)
                    .register(task, selection, domain.mirrored(), rules);
            tasks.add(task);
        }
        for (CatalogueTask task : tasks) {
            task.start();
        }
        return cluster.sent();
    }

    /** Lets an interval pass, and gives what the round after it sends. */
    List<IngestionRecord> round() throws Exception {
        cluster.results.clear();
        site.clock.advance(Duration.ofMinutes(5));
        for (CatalogueTask task : tasks) {
            task.passInterval();
        }
        return cluster.sent();
    }

    List<IngestionRecord> fire(Firing firing) throws Exception {
        cluster.results.clear();
        for (CatalogueTask task : tasks) {
            task.fire(firing);
        }
        return cluster.sent();
    }

    List<String> validate() {
        Jira client = site.client();
        return CatalogueCheck.problems(client, filter(client), selection());
    }

    Lists lists() {
        Jira client = site.client();
        return Lists.unshared(client, filter(client));
    }

    /** The catalogue's streams that the site has. */
    List<String> streams() {
        return jira.objects().names().stream()
                .filter(name -> Catalogue.find(name).isPresent())
                .toList();
    }

    void assertMirrors(String stream) {
        Map<List<String>, Struct> topic = cluster.topic(stream);
        List<ObjectRow> truth = jira.objects().rows(stream);
        if (stream.equals("audit")) {
            assertThat(topic.values())
                    .extracting(entry -> entry.get("summary"))
                    .containsExactlyInAnyOrderElementsOf(
                            truth.stream().map(ObjectRow::label).toList());
            return;
        }
        assertThat(topic).as(stream).hasSameSizeAs(truth);
        for (ObjectRow row : truth) {
            List<String> key = row.key();
            boolean namesContext = stream.equals("issue_custom_field_options") && key.size() == 3;
            assertThat(String.valueOf(topic.get(namesContext ? List.of(key.get(0), key.get(2)) : key)))
                    .as("%s %s", stream, key)
                    .contains("=" + row.label());
        }
    }

    private IssueFilter filter(Jira client) {
        return IssueFilter.resolve(client, FilterSettings.from(config()), Parameters.NONE);
    }

    private StreamSelection selection() {
        return StreamSettings.from(config())
                .resolve(Stream.of(
                                Catalogue.knownStreams(),
                                JiraDomain.known(),
                                List.of(new KnownStream("votes", KnownStream.Kind.ISSUE_OWNED)))
                        .flatMap(List::stream)
                        .toList());
    }

    private AbstractConfig config() {
        return new AbstractConfig(DEFINITION, settings, false);
    }
}
