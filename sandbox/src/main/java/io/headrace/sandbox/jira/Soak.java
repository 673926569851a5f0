package io.headrace.sandbox.jira;

import static java.time.Duration.ofSeconds;

import io.headrace.sandbox.cluster.Broker;
import io.headrace.sandbox.cluster.Connector;
import io.headrace.sandbox.cluster.Resources;
import io.headrace.sandbox.cluster.Worker;
import io.headrace.sandbox.cluster.WorkerOptions;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.Kind;
import io.headrace.simulator.jira.RandomEditor;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.awaitility.core.ConditionTimeoutException;

/** Kills a worker again and again, from the first load on, while the site that it reads keeps changing. */
public record Soak(Deployment deployment, boolean exactlyOnce, Pace pace, int issues, int kills, long seed) {
    private static final int MOST_REQUESTS_BEFORE_A_KILL = 60;

    /**
     * How quickly things happen.
     *
     * @param flush the worker's {@code offset.flush.interval.ms}
     * @param poll between the connector's polls, and between its rounds of the catalogue
     * @param edit between two edits of the site
     * @param killsPerFlush of so many kills of an at-least-once worker, one waits for a flush and the rest come before it
     */
    public record Pace(Duration flush, Duration poll, Duration edit, int killsPerFlush) {
        public static final Pace DEFAULT_WORKER =
                new Pace(WorkerOptions.DEFAULT_FLUSH, ofSeconds(2), Duration.ofMillis(200), 5);
        public static final Pace QUICK = new Pace(ofSeconds(3), Duration.ofMillis(500), Duration.ofMillis(50), 1);
    }

    /** Counts each stream once it equals the site, or has had some minutes to do so. */
    public List<StreamCheck.Count> run(Broker broker, String name, IntConsumer afterKill) throws Exception {
        WorkerOptions options = new WorkerOptions()
                .exactlyOnce(exactlyOnce)
                .flushEvery(pace.flush())
                .zone("Pacific/Chatham")
                .property("session.timeout.ms", "5000")
                .property("producer.transaction.timeout.ms", "20000");
        try (SimulatedSite site = SimulatedSite.serve(
                        JiraSimulator.builder(deployment).issues(issues).seed(seed));
                Worker worker = broker.startWorker(options);
                Resources resources = new Resources()) {
            Map<CheckedStream, StreamCheck> checks = new EnumMap<>(CheckedStream.class);
            for (CheckedStream stream : CheckedStream.values()) {
                checks.put(stream, resources.add(new StreamCheck(stream, broker, name)));
            }
            Connector connector = worker.create(name, config(site, name));
            try (RandomEditor.Running editing = new RandomEditor(site.jira(), seed).start(pace.edit())) {
                killRepeatedly(worker, connector, site.jira(), checks, afterKill);
            }
            return countOnceCaughtUp(connector, site.jira(), checks);
        }
    }

    private Map<String, String> config(SimulatedSite site, String name) {
        Map<String, String> config = site.config(Map.of(
                "topic.prefix",
                name,
                "streams",
                Stream.of(CheckedStream.values()).map(CheckedStream::streamName).collect(Collectors.joining(",")),
                "tasks.max",
                "2",
                "max.split.size",
                "20",
                "poll.interval",
                pace.poll().toMillis() + "ms",
                "stream.project_*.poll.interval",
                pace.poll().toMillis() + "ms",
                "reconcile.interval",
                pace.poll().multipliedBy(6).toMillis() + "ms"));
        if (!exactlyOnce) {
            config.remove("exactly.once.support");
        }
        return config;
    }

    private void killRepeatedly(
            Worker worker,
            Connector connector,
            JiraSimulator jira,
            Map<CheckedStream, StreamCheck> checks,
            IntConsumer afterKill)
            throws IOException {
        SplittableRandom random = new SplittableRandom(seed);
        CatalogueEditor catalogue = new CatalogueEditor(jira, seed);
        for (int kill = 1; kill <= kills; kill++) {
            Newcomers newcomers = Newcomers.on(jira);
            // On an at-least-once worker they arrive just after a flush, so the kill finds them in no stored offset.
            boolean awaitsNewcomers = kill % (exactlyOnce ? 2 : pace.killsPerFlush()) == 0;
            long requests = jira.counters().requests() + random.nextInt(20, MOST_REQUESTS_BEFORE_A_KILL);
            connector.await("the moment of kill " + kill, () -> {
                catalogue.changeOne();
                return jira.counters().requests() >= requests && (!awaitsNewcomers || newcomers.haveArrived(checks));
            });
            worker.kill();
            newcomers.delete();
            catalogue.changeAll();
            catalogue.moveOn();
            afterKill.accept(kill);
            worker.restart();
        }
    }

    private static List<StreamCheck.Count> countOnceCaughtUp(
            Connector connector, JiraSimulator jira, Map<CheckedStream, StreamCheck> checks) {
        List<Supplier<StreamCheck.Count>> counts = new ArrayList<>();
        checks.forEach((stream, check) -> {
            Map<List<Long>, Object> truth = stream.truth(jira);
            counts.add(() -> check.against(truth));
        });
        try {
            connector.await(
                    "topics that equal the site",
                    () -> counts.stream().allMatch(count -> count.get().isExact()));
        } catch (IllegalStateException failure) {
            // After a timeout, the counts say what is wrong.
            if (!(failure.getCause() instanceof ConditionTimeoutException)) {
                throw failure;
            }
        }
        return counts.stream().map(Supplier::get).toList();
    }

    /** Rows that appear between two kills, and are deleted while the worker is down. */
    private record Newcomers(JiraSimulator jira, long issue, long version) {
        static Newcomers on(JiraSimulator jira) {
            long issue = jira.site().create("ALPHA", edit -> {
                edit.addComment("Soon gone");
                edit.addWorklog(60);
            });
            long project = jira.catalogue().id(Kind.PROJECTS, "ALPHA");
            return new Newcomers(jira, issue, jira.catalogue().add(Kind.VERSIONS, "Soon gone", project));
        }

        boolean haveArrived(Map<CheckedStream, StreamCheck> checks) {
            return Objects.requireNonNull(checks.get(CheckedStream.PROJECT_VERSIONS))
                            .holds(version)
                    && (Objects.requireNonNull(checks.get(CheckedStream.ISSUES)).holds(issue) || !issueExists());
        }

        void delete() {
            jira.catalogue().remove(Kind.VERSIONS, version);
            try {
                jira.site().delete(issue);
            } catch (IllegalArgumentException alreadyGone) {
                // The random edits have deleted it.
            }
        }

        private boolean issueExists() {
            return !jira.truth().ids("id = " + issue).isEmpty();
        }
    }
}
