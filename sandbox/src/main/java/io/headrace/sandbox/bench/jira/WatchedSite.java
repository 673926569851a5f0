package io.headrace.sandbox.bench.jira;

import static java.util.Objects.requireNonNull;

import io.headrace.sandbox.bench.Bench;
import io.headrace.sandbox.bench.Load;
import io.headrace.sandbox.bench.Report;
import io.headrace.sandbox.cluster.Message;
import io.headrace.sandbox.cluster.Topic;
import io.headrace.sandbox.cluster.Worker;
import io.headrace.sandbox.jira.SimulatedSite;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.Limit;
import io.headrace.simulator.jira.OAuth;
import io.headrace.simulator.jira.Request;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;

/** A site from which issues are removed while others are edited, its connector, and the tombstones that arrive. */
final class WatchedSite {
    private static final Duration POLL = Duration.ofSeconds(15);
    private static final Duration EDIT_GAP = Duration.ofSeconds(3);
    private static final Duration LOOK_GAP = Duration.ofMillis(200);
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    /** Lean records shorten the load, which is not measured. */
    private static final String LEFT_OUT = "comments, worklog, description, environment, fields";

    enum Access {
        CLOUD("Cloud"),
        OAUTH("OAuth"),
        DATA_CENTER("Data Center");

        private final String label;

        Access(String label) {
            this.label = label;
        }
    }

    /** @param searches the counts and listings among them, which name no issue */
    record Requests(double all, double searches) {
        Requests minus(Requests other) {
            return new Requests(all - other.all, searches - other.searches);
        }

        Requests times(double factor) {
            return new Requests(all * factor, searches * factor);
        }
    }

    private final String name;
    private final JiraSimulator jira;
    private final String excludedStatus;
    private final int matching;
    private final Iterator<Long> untouched;
    private final Load load;
    private final Topic issues;
    private final AtomicLong searches = new AtomicLong();
    private final Map<Long, Long> removedAt = new HashMap<>();
    private final Map<Long, Long> tombstoneAt = new HashMap<>();
    private int created;
    private long loadedAt;
    private long nextEdit = Long.MAX_VALUE;

    WatchedSite(Bench bench, Worker worker, Access access, int size, String excludedStatus) {
        JiraSimulator.Builder builder =
                access == Access.DATA_CENTER ? JiraSimulator.dataCenter() : JiraSimulator.cloud();
        SimulatedSite site =
                bench.closeLater(SimulatedSite.serve(builder.issues(size).seed(bench.seed())));
        String filter = "status != " + excludedStatus;
        this.name = access.label + ", " + Report.number(size);
        this.jira = site.jira();
        this.excludedStatus = excludedStatus;
        List<Long> all = jira.truth().ids(filter);
        this.matching = all.size();
        // In a generated site, the seventh of every 20 issues has a subtask, which would go with it.
        List<Long> ids = new ArrayList<>(all.stream().filter(id -> id % 20 != 6).toList());
        Collections.shuffle(ids, new Random(bench.seed()));
        this.untouched = ids.iterator();
        jira.beforeRequest(this::count);
        jira.behaviour().limit(Limit.HOURLY_POINTS, 100_000_000);

        Map<String, String> config = site.config(Map.of("jira.jql", filter, "issue.fields.exclude", LEFT_OUT));
        if (access == Access.OAUTH) {
            config.remove("jira.username");
            config.remove("jira.api.token");
            config.putAll(Map.of(
                    "jira.gateway.url",
                    site.server().url(),
                    "jira.oauth.token.url",
                    site.server().url() + "/oauth/token",
                    "jira.oauth.client.id",
                    OAuth.CLIENT_ID,
                    "jira.oauth.client.secret",
                    OAuth.CLIENT_SECRET,
                    "jira.oauth.refresh.token",
                    jira.oauth().grant()));
        }
        this.load = bench.start(worker, config);
        bench.closeLater(load.connector());
        this.issues = bench.closeLater(load.stream("issues"));
    }

    private void count(Request request) {
        String query = request.query().getOrDefault("jql", request.body());
        if (request.path().contains("/search") && !query.matches("(?si).*\\bid in\\b.*")) {
            searches.incrementAndGet();
        }
    }

    String name() {
        return name;
    }

    /** The pages of a listing of all the ids that match. */
    double pages() {
        return Math.ceil((double) (matching + created - removedAt.size())
                / jira.behaviour().limit(Limit.ID_PAGE));
    }

    /** Afterwards the site has latency, and a fresh hour's points. */
    void awaitLoad() {
        AtomicLong records = new AtomicLong();
        load.connector().await("the load", Duration.ofHours(1), () -> {
            issues.drain(message -> records.incrementAndGet());
            return records.get() >= matching;
        });
        jira.behaviour().latencyModel(true).limit(Limit.HOURLY_POINTS, 65_000);
        jira.renewPoints();
        loadedAt = System.nanoTime();
    }

    /** From now on, one issue is edited and one created every 3 seconds. */
    void keepEditing() {
        nextEdit = System.nanoTime();
    }

    long delete() {
        long id = untouched.next();
        removedAt.put(id, System.nanoTime());
        jira.site().delete(id);
        return id;
    }

    /** Takes an issue out of the filter. */
    long close() {
        long id = untouched.next();
        removedAt.put(id, System.nanoTime());
        jira.site().edit(id, edit -> edit.transition(excludedStatus));
        return id;
    }

    Requests requests() {
        return new Requests((double) jira.counters().requests(), (double) searches.get());
    }

    /** The whole poll intervals since the load. */
    int polls() {
        return (int) ((System.nanoTime() - loadedAt) / POLL.toNanos());
    }

    /** Waits until so many more intervals have ended, and gives the requests meanwhile. */
    Requests passPolls(int count) throws InterruptedException {
        Requests before = requests();
        watchFor(POLL.multipliedBy((long) polls() + count).minusNanos(System.nanoTime() - loadedAt));
        return requests().minus(before);
    }

    void awaitTombstones() throws InterruptedException {
        long limit = System.nanoTime() + PATIENCE.toNanos();
        while (tombstoneAt.size() < removedAt.size()) {
            if (System.nanoTime() > limit) {
                throw new IllegalStateException("%s: %d tombstones did not arrive. Status: %s"
                        .formatted(
                                name,
                                removedAt.size() - tombstoneAt.size(),
                                load.connector().status()));
            }
            watchFor(LOOK_GAP);
        }
    }

    double secondsToTombstone(long id) {
        return (requireNonNull(tombstoneAt.get(id)) - requireNonNull(removedAt.get(id))) / 1e9;
    }

    /** Reads the topic and makes the edits that are due. */
    void watchFor(Duration time) throws InterruptedException {
        long end = System.nanoTime() + time.toNanos();
        while (System.nanoTime() < end) {
            for (; nextEdit <= System.nanoTime(); nextEdit += EDIT_GAP.toNanos()) {
                jira.site().edit(untouched.next(), edit -> edit.summary("Edited"));
                jira.site().create("ALPHA");
                created++;
            }
            issues.drain(this::note);
            Thread.sleep(Math.max(1, Math.min(LOOK_GAP.toMillis(), (end - System.nanoTime()) / 1_000_000)));
        }
    }

    private void note(Message message) {
        if (message.isTombstone()) {
            long id = message.key().path("id").asLong();
            if (!removedAt.containsKey(id)) {
                throw new IllegalStateException(name + ": a tombstone without cause, for issue " + id);
            }
            tombstoneAt.putIfAbsent(id, System.nanoTime());
        }
    }
}
