package io.headrace.jira;

import io.headrace.ingest.IngestionRecord;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.InProcessSite;
import io.headrace.jira.client.SignInFailure;
import io.headrace.jira.client.Unavailable;
import io.headrace.simulator.jira.Fault;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.RandomEditor;
import io.headrace.simulator.jira.Site;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import okhttp3.Interceptor;
import okhttp3.Response;

/**
 * One seeded life of a site and its connector. Things also happen while a reply is on its way: the site changes, the
 * task's other job runs, or the worker dies.
 */
final class RandomHistory {
    private static final int STEPS = 40;
    private static final Duration LONGEST_LAG = Duration.ofHours(30);
    private static final List<String> FILTERS =
            List.of("", "", "project in (ALPHA, \"TO\") OR labels = label1 ORDER BY key", "status != Done");
    private static final List<Fault> FAULTS = List.of(
            Fault.status(500).times(3),
            Fault.status(503),
            Fault.throttled(20),
            Fault.emptyBody().times(2),
            Fault.cutShort().times(2),
            Fault.proxyPage(),
            Fault.repeatedToken(),
            Fault.emptyPage(),
            Fault.shortPage(),
            Fault.issueErrors().times(3),
            Fault.warnings());

    final SteppedConnect connect;
    final JiraSimulator jira;
    final String filter;
    /** Every issue that was at some time deleted, hidden or outside the filter. */
    final Set<Long> departed = new HashSet<>();

    private final SplittableRandom random;
    private final RandomEditor editor;
    private final Set<Long> known = new HashSet<>();
    private final List<Runnable> returns = new ArrayList<>();
    private Runnable otherJob = () -> {};
    private boolean meddling;

    /** An Error, so that nothing in the connector takes it for a fault to retry. */
    private static final class Killed extends Error {
        private static final long serialVersionUID = 1L;
    }

    RandomHistory(long seed, String streams) {
        random = new SplittableRandom(seed);
        JiraSimulator.Builder builder = random.nextBoolean() ? JiraSimulator.cloud() : JiraSimulator.dataCenter();
        InProcessSite site = new InProcessSite(
                builder.seed(seed).issues(random.nextInt(9)).idStep(1 + random.nextInt(20)), this::meddle);
        jira = site.simulator;
        jira.behaviour().randomQuirks(seed);
        if (random.nextBoolean()) {
            jira.behaviour().smallPages(2 + random.nextInt(4));
        }
        editor = new RandomEditor(jira, seed);
        filter = any(FILTERS);
        connect = new SteppedConnect(
                site,
                "streams",
                streams,
                "jira.jql",
                filter,
                "reconcile.interval",
                "10m",
                "refresh.interval",
                "36500d", // So that it cannot hide what another ring missed.
                "exactly.once.support",
                "required");
        connect.workerClockError = Duration.ofHours(random.nextInt(-6, 7));
        observe();
    }

    void play() {
        restart();
        for (int step = 0; step < STEPS; step++) {
            switch (random.nextInt(16)) {
                case 0, 1, 2, 3 -> changeSite();
                case 4, 5, 6 -> runJob(SteppedTask::poll, SteppedTask::lookBack);
                case 7, 8, 9 -> runJob(SteppedTask::lookBack, SteppedTask::poll);
                case 10 -> any(connect.tasks).commit();
                case 11, 12 -> pass(any(List.of(Duration.ofSeconds(15), Duration.ofMinutes(11), Duration.ofHours(5))));
                case 13 -> jira.faults().add(any(FAULTS).after(random.nextInt(5)));
                case 14 ->
                    any(List.<Runnable>of(
                                    this::editTwiceWithOneTimestamp,
                                    this::changeCrashAndChangeBack,
                                    this::leaveAndReturnAheadOfTheIndex))
                            .run();
                default -> {
                    if (random.nextBoolean()) {
                        connect.crash(random);
                    }
                    restart();
                }
            }
        }
    }

    /** Lets every fault and lag pass, and the connector catch up. */
    void settle() {
        jira.faults().clear();
        pass(LONGEST_LAG);
        for (int round = 0; round < 2; round++) {
            connect.runAfter(Duration.ofDays(1));
        }
    }

    List<IngestionRecord> restartAndRun() {
        restart();
        return connect.run();
    }

    private void restart() {
        connect.start(1 + random.nextInt(3));
    }

    private void runJob(Consumer<SteppedTask> job, Consumer<SteppedTask> other) {
        SteppedTask task = any(connect.tasks);
        otherJob = () -> {
            if (task.isSetUp()) {
                other.accept(task);
            }
        };
        boolean tokenDies = random.nextInt(25) == 0;
        if (tokenDies) {
            jira.accounts().revoke();
        }
        meddling = true;
        try {
            job.accept(task);
        } catch (Killed | SignInFailure | Unavailable | BrokenReply loudFailure) {
            connect.crash(random);
            restart();
        } finally {
            meddling = false;
            jira.accounts().restore();
        }
    }

    private Response meddle(Interceptor.Chain chain) throws IOException {
        Response reply = chain.proceed(chain.request());
        if (meddling) {
            meddling = false;
            int chance = random.nextInt(60);
            if (chance == 0) {
                throw new Killed();
            }
            if (chance < 8) {
                changeSite();
            }
            if (chance < 5) {
                pass(Duration.ofMinutes(random.nextInt(2) * 11L));
                otherJob.run();
            }
            meddling = true;
        }
        return reply;
    }

    private void changeSite() {
        pass(Duration.ofSeconds(1));
        Duration lag = any(List.of(
                Duration.ZERO, Duration.ZERO, Duration.ZERO, Duration.ofMinutes(2), Duration.ofHours(3), LONGEST_LAG));
        jira.site().lagged(lag, this::change);
        observe();
    }

    private void change() {
        Site site = jira.site();
        switch (random.nextInt(16)) {
            case 0 -> withIssue(site::delete);
            case 1 ->
                withIssue(id -> {
                    site.hide(id);
                    returns.add(() -> site.unhide(id));
                });
            case 2 ->
                withIssue(id -> {
                    site.archive(id);
                    returns.add(() -> site.restore(id));
                });
            case 3, 4 -> {
                returns.forEach(RandomHistory::unlessDeleted);
                returns.clear();
            }
            case 5 -> withIssue(id -> site.flicker(id, Duration.ofMinutes(15)));
            case 6 -> {
                var longAgo = connect.site.clock.instant().minus(Duration.ofDays(400));
                site.skipIds(random.nextLong(1L << random.nextInt(25)));
                site.create("ALPHA", issue -> issue.created(longAgo).updated(longAgo));
            }
            default -> editor.step();
        }
    }

    private void editTwiceWithOneTimestamp() {
        long id = jira.site().create("ALPHA");
        observe();
        inEveryTask(SteppedTask::poll);
        // Waiting out a fault moves the clock, and then the two edits could not share a timestamp.
        if (Duration.between(jira.truth().issue(id).updated(), connect.site.clock.instant())
                        .toSeconds()
                < 1) {
            jira.site().edit(id, issue -> issue.summary("Second edit").keepUpdated());
        }
    }

    private void changeCrashAndChangeBack() {
        long id = jira.site().create("ALPHA", issue -> issue.labels("first"));
        pollSettled();
        connect.tasks.forEach(SteppedTask::commit);
        jira.site().edit(id, issue -> issue.labels("second"));
        pollSettled();
        connect.crash(random);
        jira.site().edit(id, issue -> issue.labels("first"));
        restart();
    }

    private void leaveAndReturnAheadOfTheIndex() {
        long id = jira.site().create("ALPHA");
        observe();
        pass(Duration.ofSeconds(1));
        jira.site().lagged(Duration.ofMinutes(2), () -> jira.site().edit(id, issue -> issue.transition("Done")));
        observe();
        pass(Duration.ofSeconds(1));
        jira.site().lagged(Duration.ofHours(3), () -> jira.site().edit(id, issue -> issue.transition("To Do")));
        pollSettled();
        pass(Duration.ofMinutes(11));
        inEveryTask(SteppedTask::lookBack);
    }

    private void pollSettled() {
        observe();
        pass(Duration.ofSeconds(10));
        inEveryTask(SteppedTask::poll);
    }

    private void inEveryTask(Consumer<SteppedTask> job) {
        try {
            connect.tasks.forEach(job);
        } catch (SignInFailure | Unavailable | BrokenReply loudFailure) {
            connect.crash(random);
            restart();
        }
    }

    private static void unlessDeleted(Runnable change) {
        try {
            change.run();
        } catch (IllegalArgumentException wentWithItsParent) {
            // Nothing is left to bring back.
        }
    }

    private void withIssue(LongConsumer change) {
        List<Long> ids = jira.truth().ids();
        if (!ids.isEmpty()) {
            change.accept(any(ids));
        }
    }

    private void observe() {
        known.addAll(jira.truth().ids());
        Set<Long> matching = Set.copyOf(jira.truth().ids(filter));
        known.stream().filter(id -> !matching.contains(id)).forEach(departed::add);
    }

    private void pass(Duration time) {
        connect.site.clock.advance(time);
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
