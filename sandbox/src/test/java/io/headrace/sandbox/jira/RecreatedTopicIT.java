package io.headrace.sandbox.jira;

import io.headrace.sandbox.BlackBox;
import io.headrace.sandbox.Sandbox;
import io.headrace.sandbox.cluster.Connector;
import io.headrace.sandbox.cluster.Topic;
import io.headrace.sandbox.cluster.Worker;
import io.headrace.simulator.jira.JiraSimulator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Topics are deleted and made anew under a running connector, which fills them again after their next record. */
@BlackBox
class RecreatedTopicIT {
    private static final List<String> STREAMS = List.of("issues", "project_versions");

    @ParameterizedTest(name = "exactly-once: {0}")
    @ValueSource(booleans = {true, false})
    void getsEveryRowAgain(boolean exactlyOnce, Sandbox sandbox) throws Exception {
        SimulatedSite site =
                sandbox.closeLater(SimulatedSite.serve(JiraSimulator.cloud().issues(200)));
        Worker worker = exactlyOnce
                ? sandbox.worker()
                : sandbox.startWorker(Sandbox.workerOptions().exactlyOnce(false));
        Connector connector = sandbox.create(
                worker,
                site.config(Map.of(
                        "exactly.once.support", exactlyOnce ? "required" : "requested",
                        "streams", String.join(",", STREAMS),
                        "tasks.max", "2",
                        "poll.interval", "500ms",
                        "stream.project_versions.poll.interval", "500ms")));
        awaitEveryRow(sandbox, connector, site.jira());

        for (String stream : STREAMS) {
            sandbox.broker().recreate(sandbox.name() + "." + stream);
            site.jira().objects().change(stream);
        }

        awaitEveryRow(sandbox, connector, site.jira());
    }

    private static void awaitEveryRow(Sandbox sandbox, Connector connector, JiraSimulator jira) {
        for (String stream : STREAMS) {
            int rows = jira.objects().rows(stream).size();
            try (Topic topic = sandbox.broker().topic(sandbox.name() + "." + stream)) {
                connector.await(
                        rows + " rows of " + stream, () -> topic.compacted().size() == rows);
            }
        }
    }
}
