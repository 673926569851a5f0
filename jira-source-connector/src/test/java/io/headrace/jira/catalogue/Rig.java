package io.headrace.jira.catalogue;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.ingest.Firing;
import io.headrace.ingest.IngestionRecord;
import io.headrace.ingest.IngestionResult;
import io.headrace.ingest.Parameters;
import io.headrace.ingest.StatusEvent;
import io.headrace.ingest.metrics.Metric;
import io.headrace.jira.SteppedConnect;
import io.headrace.jira.SteppedTask;
import io.headrace.jira.client.InProcessSite;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.SiteClock;
import io.headrace.jira.jql.IssueFilter;
import io.headrace.jira.lists.Lists;
import io.headrace.jira.lists.UnsharedLists;
import io.headrace.jira.objects.Catalogue;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.ObjectRow;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.connect.data.Struct;

/** The catalogue's jobs on a simulated site and an exactly-once worker. Topics are named after their streams. */
final class Rig {
    final SteppedConnect connect;
    final JiraSimulator jira;
    final SiteClock clock;
    final Map<Map<String, String>, Map<String, Object>> offsets;
    /** What the latest start, round or firing emitted. */
    final List<IngestionResult> results = new ArrayList<>();

    private int resultsUntilCrash = Integer.MAX_VALUE;

    static final class Crash extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    Rig(Deployment deployment, String streams) {
        this(JiraSimulator.builder(deployment).issues(100), streams);
    }

    Rig(JiraSimulator.Builder builder, String streams) {
        connect = new SteppedConnect(
                new InProcessSite(builder),
                "streams",
                streams,
                "topic.name.pattern",
                "${stream}",
                "max.concurrent.requests",
                "16");
        jira = connect.jira();
        clock = connect.site.clock;
        offsets = connect.offsets;
        connect.worker.beforeEmit(result -> {
            if (resultsUntilCrash-- <= 0) {
                throw new Crash();
            }
            results.add(result);
        });
    }

    /** Takes effect at the next start. */
    Rig set(String key, String value) {
        connect.set(key, value);
        return this;
    }

    Rig started() {
        start(1);
        return this;
    }

    /** Starts new tasks on the stored offsets, and gives what their first round sends. */
    List<IngestionRecord> start(int taskCount) {
        connect.start(taskCount);
        return sentBy(SteppedTask::firstRound);
    }

    /** Lets an interval pass, and gives what the round after it sends. */
    List<IngestionRecord> round() {
        clock.advance(Duration.ofMinutes(5));
        return sentBy(SteppedTask::round);
    }

    List<IngestionRecord> fire(Firing firing) {
        return sentBy(task -> task.task().fire(firing));
    }

    private List<IngestionRecord> sentBy(Consumer<SteppedTask> step) {
        results.clear();
        try {
            return connect.sentBy(step);
        } finally {
            resultsUntilCrash = Integer.MAX_VALUE;
            connect.tasks.forEach(SteppedTask::commit);
        }
    }

    /** Ends the next start or round after this many results, which are committed. */
    void crashAfter(int moreResults) {
        resultsUntilCrash = moreResults;
    }

    /** The compacted topic, by the values of its keys. */
    Map<List<String>, Struct> topic(String stream) {
        Map<List<String>, Struct> rows = new LinkedHashMap<>();
        connect.worker
                .broker()
                .compacted(stream)
                .values()
                .forEach(record -> rows.put(key(record), (Struct) record.value()));
        return rows;
    }

    List<IngestionRecord> sent() {
        return results.stream().flatMap(result -> result.records().stream()).toList();
    }

    List<IngestionRecord> tombstones() {
        return sent().stream().filter(record -> record.value() == null).toList();
    }

    List<StatusEvent> events(String stream) {
        return results.stream()
                .flatMap(result -> result.event().stream())
                .filter(event -> event.subject().equals(stream))
                .toList();
    }

    double metric(Metric metric, String stream) {
        return connect.metric(metric, stream);
    }

    static List<String> key(IngestionRecord record) {
        Struct key = (Struct) record.key();
        return key.schema().fields().stream()
                .map(field -> key.get(field).toString())
                .toList();
    }

    List<String> validate() {
        Jira client = connect.site.client();
        return CatalogueCheck.problems(client, filter(client), connect.config().streams());
    }

    Lists lists() {
        Jira client = connect.site.client();
        return UnsharedLists.of(client, filter(client));
    }

    /** The catalogue's streams that the site has. */
    List<String> streams() {
        return jira.objects().names().stream()
                .filter(name -> Catalogue.find(name).isPresent())
                .toList();
    }

    void assertMirrors(String stream) {
        Map<List<String>, Struct> topic = topic(stream);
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
        return IssueFilter.resolve(client, connect.config().filter(), Parameters.NONE);
    }
}
