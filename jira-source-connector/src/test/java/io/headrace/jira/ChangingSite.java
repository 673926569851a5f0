package io.headrace.jira;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.ingest.IngestionRecord;
import io.headrace.jira.client.InProcessSite;
import io.headrace.jira.client.SignInFailure;
import io.headrace.simulator.jira.Catalogue;
import io.headrace.simulator.jira.Fault;
import io.headrace.simulator.jira.IssueTruth;
import io.headrace.simulator.jira.Item;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.Kind;
import io.headrace.simulator.jira.RandomEditor;
import io.headrace.simulator.jira.Site;
import io.headrace.testkit.Broker;
import io.headrace.testkit.DeliveryMode;
import io.headrace.testkit.HistorySource;
import io.headrace.testkit.HistorySource.NewRow;
import io.headrace.testkit.MirrorHistory;
import io.headrace.testkit.WorkerTask;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import okhttp3.MediaType;
import okhttp3.Protocol;
import okhttp3.Response;
import okhttp3.ResponseBody;
import org.apache.kafka.connect.data.Struct;

/** A small seeded site for a random history, with the connector's settings and what its topics should hold. */
final class ChangingSite implements HistorySource {
    private static final Duration LONGEST_LAG = Duration.ofHours(30);
    private static final Duration LONGEST_OUTAGE = Duration.ofHours(24);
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

    final InProcessSite site;
    /** Runs while a reply is on its way. */
    Runnable duringRead = () -> {};

    private final JiraSimulator jira;
    private final SplittableRandom random;
    private final String filter;
    private final RandomEditor editor;
    private final List<ExpectedStream> streams = new ArrayList<>();
    private final List<Kind> kinds;
    private final List<String> slaFields = new ArrayList<>();
    private final Set<Long> known = new HashSet<>();
    /** Every issue that was at some time deleted, hidden or outside the filter. */
    private final Set<Long> departed = new HashSet<>();

    /** Those of them that were deleted, hidden or archived. */
    private final Set<Long> vanished = new HashSet<>();

    private final Optional<ExpectedEvents> events;
    private final List<Runnable> returns = new ArrayList<>();
    private int names;
    private Instant outageEnd = Instant.MIN;

    ChangingSite(long seed) {
        random = new SplittableRandom(seed).split();
        JiraSimulator.Builder builder = random.nextBoolean() ? JiraSimulator.cloud() : JiraSimulator.dataCenter();
        site = new InProcessSite(builder.seed(seed).issues(random.nextInt(9)).idStep(1 + random.nextInt(20)), chain -> {
            if (isDown()) {
                return outage(chain.request());
            }
            Response reply = chain.proceed(chain.request());
            // Minutes may pass in there, which would make the time that this reply states a lie.
            if (!chain.request().url().encodedPath().endsWith("/serverInfo")) {
                duringRead.run();
            }
            return reply;
        });
        jira = site.simulator;
        jira.behaviour()
                .randomQuirks(seed)
                .countError(seed % 4 == 0 ? 0.3 : 0)
                .countLag(Duration.ofSeconds(seed % 3 * 90));
        if (random.nextBoolean()) {
            jira.behaviour().smallPages(2 + random.nextInt(4));
        }
        editor = new RandomEditor(jira, seed);
        filter = any(FILTERS);
        events = seed % 2 == 0 ? Optional.empty() : Optional.of(new ExpectedEvents(jira));
        streams.addAll(ExpectedStream.OF_ISSUES.subList(0, any(List.of(1, 1, 4, 8))));

        kinds = any(List.of(
                List.of(),
                List.of(),
                List.of(Kind.VERSIONS),
                List.of(Kind.GROUPS),
                List.of(Kind.BOARDS, Kind.SPRINTS),
                List.of(Kind.USERS)));
        // Deleting a sprint changes its issues without moving their dates, which only the refresh would find.
        if (seed % 3 == 1 && !kinds.contains(Kind.SPRINTS)) {
            streams.addAll(ExpectedStream.OF_PERIODS);
        }
        kinds.forEach(kind -> streams.add(ExpectedStream.OF_CATALOGUE.get(kind)));
        if (seed % 7 < 2) {
            streams.add(ExpectedStream.SLAS);
            Stream.of("Response", "Resolution").map(jira.slas()::define).forEach(slaFields::add);
        }
        observe();
    }

    String[] settings() {
        return new String[] {
            "streams",
            streams.stream()
                    .map(ExpectedStream::name)
                    .collect(Collectors.joining(",", events.isPresent() ? "issue_events," : "", "")),
            "jira.jql",
            filter,
            "reconcile.interval",
            "10m",
            // So that it cannot hide what another way of looking back missed.
            "refresh.interval",
            "36500d"
        };
    }

    boolean hasCatalogue() {
        return !kinds.isEmpty();
    }

    @Override
    public Map<String, List<?>> rows() {
        List<IssueTruth> issues = jira.truth().issues(filter);
        return streams.stream()
                .collect(Collectors.toMap(
                        ExpectedStream::topic,
                        stream -> stream.rows().apply(jira, issues).toList()));
    }

    /** An account that has left the user list keeps its id and loses its details. */
    @Override
    public Optional<?> rowOf(IngestionRecord record) {
        Struct value = (Struct) record.value();
        return streams.stream()
                .filter(stream -> stream.topic().equals(record.topic()))
                .filter(stream -> !stream.name().equals("domain.accounts") || value.get("full_name") != null)
                .filter(stream -> !stream.name().equals("issue_field_periods")
                        || ExpectedStream.FOLLOWED_FIELDS.contains(value.getString("fieldId")))
                .findAny()
                .map(stream -> stream.columns().stream().map(value::get).toList());
    }

    @Override
    public void change() {
        pass(Duration.ofSeconds(1));
        if (hasCatalogue() && random.nextInt(3) == 0) {
            changeCatalogue(any(kinds));
            return;
        }
        Duration lag = any(List.of(
                Duration.ZERO, Duration.ZERO, Duration.ZERO, Duration.ofMinutes(2), Duration.ofHours(3), LONGEST_LAG));
        jira.site().lagged(lag, this::changeIssue);
        observe();
    }

    @Override
    public NewRow addRow() {
        if (hasCatalogue() && random.nextInt(3) > 0) {
            Kind kind = any(kinds);
            long id = addItem(kind);
            Catalogue catalogue = jira.catalogue();
            return new NewRow(
                    ExpectedStream.OF_CATALOGUE.get(kind).topic(),
                    name -> catalogue.rename(kind, id, name + " " + id),
                    () -> catalogue.remove(kind, id),
                    () -> catalogue.restore(kind, id));
        }
        long id = jira.site().create("ALPHA", issue -> issue.addComment("A remark"));
        // Jira cannot tell whether a comment came before an edit with the same timestamp.
        pass(Duration.ofSeconds(1));
        observe();
        return new NewRow(
                "jira.issues",
                name -> jira.site().edit(id, issue -> issue.summary(name).labels(name)),
                () -> {
                    jira.site().hide(id);
                    observe();
                },
                () -> jira.site().unhide(id));
    }

    @Override
    public void disturb(MirrorHistory history) {
        switch (random.nextInt(10)) {
            case 0 -> editTwiceWithOneTimestamp(history);
            case 1 -> leaveAndReturnAheadOfTheIndex(history);
            case 2 -> {
                jira.accounts().revoke();
                history.inEveryTask(any(List.<Consumer<WorkerTask>>of(
                        ChangingSite::poll, ChangingSite::lookBack, ChangingSite::round)));
                jira.accounts().restore();
            }
            case 3 -> {
                long longest = any(List.of(Duration.ofMinutes(2), Duration.ofHours(1), LONGEST_OUTAGE))
                        .toSeconds();
                outageEnd = site.clock.instant().plusSeconds(random.nextLong(longest));
            }
            case 4 -> withIssue(this::breakForGood);
            default -> jira.faults().add(any(FAULTS).after(random.nextInt(5)));
        }
    }

    @Override
    public void calm() {
        jira.faults().clear();
        outageEnd = Instant.MIN;
        pass(LONGEST_LAG);
    }

    /** Only a revoked token may end a task. */
    @Override
    public boolean isOutage(RuntimeException failure) {
        return failure instanceof SignInFailure;
    }

    /** Every start doubts what was last sent of an issue, so its next edit may bring its other rows again. */
    @Override
    public boolean repeatsAfterRestart(String topic) {
        return Stream.concat(ExpectedStream.OF_ISSUES.stream().skip(1), Stream.of(ExpectedStream.SLAS))
                .anyMatch(stream -> stream.topic().equals(topic));
    }

    /** What no history shows, such as a renamed version, brings all of an issue's periods again. */
    @Override
    public boolean repeatsBesideChange(String topic) {
        return topic.endsWith("_periods");
    }

    /** Checks each issue as it is sent, whatever the topic holds in the end. */
    void watch(Broker broker, DeliveryMode mode) {
        broker.onRecord(record -> {
            if (!record.topic().equals("jira.issues")) {
                return;
            }
            long id = SteppedConnect.id(record);
            if (record.value() == null) {
                assertThat(departed).as("issues that may get a tombstone").contains(id);
            }
            IngestionRecord before = broker.compacted(record.topic()).get(record.key());
            if (mode != DeliveryMode.EXACTLY_ONCE || before == null) {
                return;
            }
            if (record.value() != null) {
                assertThat(updated(record)).as("the next version of %d", id).isAfterOrEqualTo(updated(before));
            } else if ("filtered".equals(record.headers().get("headrace.delete.reason"))) {
                assertThat(jira.truth().issues(filter))
                        .as("the version sent, if it is still current and within the filter")
                        .filteredOn(current -> current.id() == id)
                        .map(current -> Date.from(current.updated()))
                        .doesNotContain(updated(before));
            }
        });
    }

    void checkEvents(SteppedConnect connect) {
        events.ifPresent(expected -> expected.check(connect, filter, vanished));
    }

    static void poll(WorkerTask task) {
        new SteppedTask(task).poll();
    }

    static void lookBack(WorkerTask task) {
        new SteppedTask(task).lookBack();
    }

    static void round(WorkerTask task) {
        new SteppedTask(task).round();
    }

    private static Date updated(IngestionRecord record) {
        return (Date) ((Struct) record.value()).get("updateDate");
    }

    /** Leaves alone the users whom issues name: a new name in one history row has all of that issue's sent again. */
    private void changeCatalogue(Kind kind) {
        Catalogue catalogue = jira.catalogue();
        List<Item> items = catalogue.list(kind).stream()
                .filter(item -> kind != Kind.USERS || item.is("newcomer"))
                .toList();
        int change = random.nextInt(4);
        if (items.isEmpty() || change == 0) {
            addItem(kind);
            return;
        }
        Item item = any(items);
        if (change == 1) {
            catalogue.remove(kind, item.id());
            returns.add(() -> catalogue.restore(kind, item.id()));
        } else {
            catalogue.rename(kind, item.id(), "Renamed " + ++names);
            returns.add(() -> catalogue.rename(kind, item.id(), item.label()));
        }
    }

    private long addItem(Kind kind) {
        String name = "User x" + ++names;
        return switch (kind) {
            case VERSIONS -> jira.catalogue().add(kind, name, 10_000 + random.nextInt(3));
            case BOARDS -> addBoard(name);
            case SPRINTS -> jira.catalogue().add(kind, name, addBoard(name), "state", "future");
            default -> jira.catalogue().add(kind, name, 0, "newcomer", true);
        };
    }

    private long addBoard(String name) {
        return jira.catalogue().add(Kind.BOARDS, name, 10_000, "type", "scrum");
    }

    private boolean isDown() {
        return site.clock.instant().isBefore(outageEnd);
    }

    private Response outage(okhttp3.Request request) throws IOException {
        int status = any(List.of(0, 502, 503, 504));
        if (status == 0) {
            throw new java.net.ConnectException("Connection refused");
        }
        return new Response.Builder()
                .request(request)
                .protocol(Protocol.HTTP_1_1)
                .code(status)
                .message("")
                .body(ResponseBody.create("<html>Down</html>", MediaType.get("text/html")))
                .build();
    }

    /** Until the site calms, an issue or one of its lists fails however it is asked for. */
    private void breakForGood(long id) {
        any(List.of(
                        List.of("issue/bulkfetch", "issue/" + id),
                        List.of("changelog/bulkfetch", id + "/changelog"),
                        List.of(id + "/comment"),
                        List.of(id + "/worklog")))
                .forEach(path -> jira.faults().add(Fault.status(500).on(path).always()));
    }

    private void changeIssue() {
        if (!slaFields.isEmpty() && random.nextBoolean()) {
            withIssue(this::changeSla);
            return;
        }
        Site issues = jira.site();
        switch (random.nextInt(16)) {
            case 0 -> withIssue(issues::delete);
            case 1 ->
                withIssue(id -> {
                    issues.hide(id);
                    returns.add(() -> issues.unhide(id));
                });
            case 2 ->
                withIssue(id -> {
                    issues.archive(id);
                    returns.add(() -> issues.restore(id));
                });
            case 3, 4 -> {
                returns.forEach(ChangingSite::unlessDeleted);
                returns.clear();
            }
            case 5 -> withIssue(id -> issues.flicker(id, Duration.ofMinutes(15)));
            case 6 -> {
                Instant longAgo = site.clock.instant().minus(Duration.ofDays(400));
                issues.skipIds(random.nextLong(1L << random.nextInt(25)));
                issues.create("ALPHA", issue -> issue.created(longAgo).updated(longAgo));
            }
            case 7 -> withIssue(id -> issues.edit(id, issue -> issue.priority(any(List.of("Highest", "Low")))));
            default -> editor.step();
        }
    }

    private void changeSla(long id) {
        String field = any(slaFields);
        switch (random.nextInt(6)) {
            case 0 -> jira.slas().pause(id, field);
            case 1 -> jira.slas().resume(id, field);
            case 2 -> jira.slas().stop(id, field);
            default -> jira.slas().start(id, field, Duration.ofMinutes(any(List.of(1, 15, 600))));
        }
    }

    private void editTwiceWithOneTimestamp(MirrorHistory history) {
        long id = jira.site().create("ALPHA");
        observe();
        history.inEveryTask(ChangingSite::poll);
        // Waiting out a fault moves the clock, and then the two edits could not share a timestamp.
        if (Duration.between(jira.truth().issue(id).updated(), site.clock.instant())
                        .toSeconds()
                < 1) {
            jira.site().edit(id, issue -> issue.summary("Second edit").keepUpdated());
        }
    }

    private void leaveAndReturnAheadOfTheIndex(MirrorHistory history) {
        long id = jira.site().create("ALPHA");
        observe();
        pass(Duration.ofSeconds(1));
        jira.site().lagged(Duration.ofMinutes(2), () -> jira.site().edit(id, issue -> issue.transition("Done")));
        observe();
        pass(Duration.ofSeconds(1));
        jira.site().lagged(Duration.ofHours(3), () -> jira.site().edit(id, issue -> issue.transition("To Do")));
        pass(Duration.ofSeconds(10));
        history.inEveryTask(ChangingSite::poll);
        pass(Duration.ofMinutes(11));
        history.inEveryTask(ChangingSite::lookBack);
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
        List<Long> readable = jira.truth().ids();
        known.addAll(readable);
        known.stream().filter(id -> !readable.contains(id)).forEach(vanished::add);
        Set<Long> matching = Set.copyOf(jira.truth().ids(filter));
        known.stream().filter(id -> !matching.contains(id)).forEach(departed::add);
    }

    private void pass(Duration time) {
        site.clock.advance(time);
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
