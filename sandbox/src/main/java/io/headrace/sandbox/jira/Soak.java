package io.headrace.sandbox.jira;

import io.headrace.sandbox.cluster.Broker;
import io.headrace.sandbox.cluster.Connector;
import io.headrace.sandbox.cluster.Topic;
import io.headrace.sandbox.cluster.Worker;
import io.headrace.sandbox.cluster.WorkerOptions;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.RandomEditor;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Kills a worker again and again, from the first load on, while the site that it reads keeps changing. */
public record Soak(Deployment deployment, boolean exactlyOnce, int issues, int kills, long seed) {
    private static final Duration EDIT_PERIOD = Duration.ofMillis(50);
    private static final int MOST_RECORDS_BETWEEN_KILLS = 60;

    /**
     * What the {@code issues} topic held in the end. An at-least-once worker may repeat records, and may leave an issue
     * that it sent just before a crash and that was deleted during the outage.
     */
    public record Outcome(int records, Mirror mirror, int repeats) {}

    /** Fails unless the topic catches up with the site once the edits end. */
    public Outcome run(Broker broker, String name, IntConsumer afterKill) throws IOException {
        WorkerOptions options = new WorkerOptions()
                .exactlyOnce(exactlyOnce)
                .zone("Pacific/Chatham")
                .property("session.timeout.ms", "5000")
                .property("producer.transaction.timeout.ms", "20000");
        try (SimulatedSite site = SimulatedSite.serve(
                        JiraSimulator.builder(deployment).issues(issues).seed(seed));
                Worker worker = broker.startWorker(options);
                Topic topic = broker.topic(name + ".issues")) {
            Connector connector = worker.create(name, site.config(settings(name)));
            SplittableRandom random = new SplittableRandom(seed);
            try (RandomEditor.Running editing = new RandomEditor(site.jira(), seed).start(EDIT_PERIOD)) {
                for (int kill = 1; kill <= kills; kill++) {
                    // The second half of the kills comes after the first load.
                    long from = Math.max(broker.length(topic.name()), kill > kills / 2 ? issues : 0);
                    long target = from + random.nextInt(10, MOST_RECORDS_BETWEEN_KILLS);
                    connector.await("more records", () -> broker.length(topic.name()) >= target);
                    worker.kill();
                    afterKill.accept(kill);
                    worker.restart();
                }
            }
            awaitCatchingUp(connector, topic, site.jira());
            return new Outcome(
                    topic.messages().size(),
                    Mirror.of(topic, site.jira()),
                    Mirror.repeats(topic).size());
        }
    }

    private Map<String, String> settings(String name) {
        return Map.of(
                "topic.prefix", name,
                "tasks.max", "2",
                "exactly.once.support", exactlyOnce ? "required" : "requested",
                "max.split.size", "20",
                "poll.interval", "500ms",
                "reconcile.interval", "3s");
    }

    private void awaitCatchingUp(Connector connector, Topic topic, JiraSimulator jira) {
        connector.awaitAsserted(() ->
                requireNone("missing or out of date", Mirror.of(topic, jira).lost()));
        // Where leftovers are allowed, these tombstones show that the tasks have looked for deletions.
        List<Long> ids = jira.truth().ids("issuetype != Sub-task");
        List<Long> deleted = IntStream.range(0, 10)
                .mapToObj(tenth -> ids.get(tenth * ids.size() / 10))
                .toList();
        deleted.forEach(jira.site()::delete);
        connector.awaitAsserted(() -> requireNone(
                "deleted, but have no tombstone",
                Mirror.of(topic, jira).leftOver().stream()
                        .filter(id -> exactlyOnce || deleted.contains(id))
                        .toList()));
    }

    private static void requireNone(String fault, List<Long> ids) {
        if (!ids.isEmpty()) {
            throw new AssertionError(ids.size() + " issues are " + fault + ", such as " + ids.get(0));
        }
    }
}
