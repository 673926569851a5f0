package io.headrace.jira;

import static io.headrace.jira.SteppedConnect.loaded;
import static io.headrace.jira.SteppedConnect.summary;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.headrace.ingest.Firing;
import io.headrace.ingest.IngestionRecord;
import io.headrace.ingest.Parameters;
import io.headrace.ingest.Trigger;
import io.headrace.ingest.metrics.Metric;
import io.headrace.ingest.settings.NameFilter;
import io.headrace.jira.client.InProcessSite;
import io.headrace.jira.client.SignInFailure;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.OAuth;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LoadingTest {
    @OnBothDeployments
    void sendsEveryExistingIssueOnceOverSeveralTasks(Deployment deployment) {
        SteppedConnect connect =
                SteppedConnect.on(JiraSimulator.builder(deployment).issues(251).contextPath("/jira"));
        connect.jira().behaviour().smallPages(50);

        assertThat(connect.start(3).run())
                .allSatisfy(record -> assertThat(record.headers()).containsEntry("headrace.snapshot", "true"))
                .map(SteppedConnect::id)
                .containsExactlyInAnyOrderElementsOf(connect.jira().truth().ids());
        assertThat(connect.metric(Metric.ITEMS_DONE)).isEqualTo(251);
        assertThat(connect.start(2).run()).isEmpty();
    }

    @Test
    void aPrefixTypedWithItsDotGivesTheSameTopics() {
        assertThat(loaded(Deployment.CLOUD, 1, "topic.prefix", "jira.").log)
                .map(IngestionRecord::topic)
                .containsExactly("jira.issues");
    }

    @OnBothDeployments
    void sendsAnIssueCreatedWhileStopped(Deployment deployment) {
        SteppedConnect connect = loaded(deployment, 100);
        long id = connect.jira().site().create("BETA");

        assertThat(summary(connect.start(1).runAfter(ofDays(3)))).containsExactly("create " + id);
    }

    @OnBothDeployments
    void completesEveryListPastItsEmbeddedCap(Deployment deployment) {
        SteppedConnect connect =
                SteppedConnect.on(JiraSimulator.builder(deployment), "streams", "issues,issue_changelogs");
        Map<Long, Integer> sizes = new HashMap<>();
        for (int size : List.of(20, 21, 41, 250)) {
            long id = connect.jira().site().create("ALPHA");
            IntStream.range(0, size)
                    .forEach(n -> connect.edit(id, issue -> {
                        issue.summary("Version " + n).addComment("Remark " + n);
                        issue.addWorklog(60);
                    }));
            sizes.put(id, size);
        }
        connect.run();

        sizes.forEach((id, size) -> {
            assertThat(connect.issue(id).getArray("comments")).hasSize(size);
            assertThat(connect.issue(id).getArray("worklog")).hasSize(size);
            assertThat(connect.compacted("issue_changelogs").values())
                    .filteredOn(row -> id.equals(row.get("issueId")) && "summary".equals(row.get("field")))
                    .hasSize(size);
        });
    }

    @OnBothDeployments
    void losesNothingWhenIssuesChangeBetweenPages(Deployment deployment) {
        SteppedConnect connect =
                SteppedConnect.on(JiraSimulator.builder(deployment).issues(5));
        connect.jira().behaviour().smallPages(3);
        connect.poll();
        AtomicInteger searches = new AtomicInteger();
        connect.jira().beforeRequest(request -> {
            if (request.path().matches(".*search(/jql)?") && searches.incrementAndGet() == 3) {
                connect.edit(10_001, issue -> issue.summary("Moved to the end"));
                connect.jira().site().delete(10_000);
            }
        });

        connect.run();
        connect.runAfter(ofHours(1));

        assertThat(connect.issueIds()).containsExactly(10_001L, 10_002L, 10_003L, 10_004L);
        assertThat(connect.issue(10_001).get("summary")).isEqualTo("Moved to the end");
    }

    @Test
    void listsThirtyThousandIssuesWithOneTimestampOnDataCenter() {
        SteppedConnect connect = SteppedConnect.on(
                JiraSimulator.dataCenter().issues(30_500).tiedIssues(30_000), "streams", "issue_components");

        connect.run();

        assertThat(connect.metric(Metric.ITEMS_DONE)).isEqualTo(30_500);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void survivesTheLossOfTheKeyThatAPageGoesOnFrom(boolean deleted) {
        InProcessSite[] site = new InProcessSite[1];
        AtomicInteger anchors = new AtomicInteger();
        site[0] = new InProcessSite(JiraSimulator.dataCenter().issues(60).tiedIssues(60), chain -> {
            okio.Buffer body = new okio.Buffer();
            if (chain.request().body() != null) {
                chain.request().body().writeTo(body);
            }
            var anchor =
                    java.util.regex.Pattern.compile("key >= \\\\\"([^\\\\]+)").matcher(body.readUtf8());
            if (anchor.find() && anchors.incrementAndGet() == 2) {
                long id = site[0].simulator
                        .truth()
                        .ids("key = " + anchor.group(1))
                        .get(0);
                if (deleted) {
                    site[0].simulator.site().delete(id);
                } else {
                    site[0].simulator.site().edit(id, issue -> issue.move("TO"));
                }
            }
            return chain.proceed(chain.request());
        });
        site[0].simulator.behaviour().smallPages(8);
        SteppedConnect connect = new SteppedConnect(site[0]).start(1);

        connect.sentBy(SteppedTask::lookBack);

        assertThat(anchors).hasValueGreaterThan(2);
        assertThat(connect.issueIds()).containsAll(connect.jira().truth().ids());
    }

    @OnBothDeployments
    void resumesALoadWithoutReadingAgainWhatItSent(Deployment deployment) {
        SteppedConnect connect =
                SteppedConnect.on(JiraSimulator.builder(deployment).issues(400), "max.split.size", "50");
        connect.jira().beforeRequest(request -> {
            connect.tasks.get(0).commit();
            if (connect.log.size() >= 200) {
                connect.jira().accounts().revoke();
            }
        });
        assertThatThrownBy(connect::run).isInstanceOf(SignInFailure.class);
        int sentBefore = connect.log.size();
        connect.jira().beforeRequest(request -> {});
        connect.jira().accounts().restore();

        connect.start(2).run();

        assertThat(sentBefore).isBetween(200, 399);
        assertThat(connect.log).hasSize(400);
        assertThat(connect.issueIds()).hasSize(400);
    }

    @OnBothDeployments
    void readsOnlyBetweenTheDatesAndNeverRemovesForThem(Deployment deployment) {
        SteppedConnect connect = SteppedConnect.on(JiraSimulator.builder(deployment));
        List<Long> ids = Stream.of("01-09T23:59:59", "01-10T00:00:00", "01-20T23:59:59", "01-21T00:00:00")
                .map(time -> Instant.parse("2026-" + time + "Z"))
                .map(time -> connect.jira()
                        .site()
                        .create("ALPHA", issue -> issue.created(time).updated(time)))
                .toList();
        connect.set("jira.updated.from", "2026-01-10", "jira.updated.to", "2026-01-20")
                .run();
        assertThat(connect.issueIds()).isEqualTo(ids.subList(1, 3));

        connect.edit(ids.get(2), issue -> issue.summary("Past the end"));

        assertThat(connect.set("jira.updated.from", "2026-01-15").start(1).runAfter(ofHours(2)))
                .isEmpty();
    }

    @OnBothDeployments
    void incrementalModeNeverBackfills(Deployment deployment) {
        SteppedConnect connect = loaded(deployment, 20, "mode", "Incremental");
        connect.site.clock.advance(ofMinutes(1));
        connect.edit(10_003, issue -> issue.summary("Edited while stopped"));

        connect.start(2).runAfter(ofDays(8));

        assertThat(summary(connect.log)).containsExactly("snapshot 10003");
    }

    @OnBothDeployments
    void initialModeLoadsOnceAndThenOnlyWhenFired(Deployment deployment) {
        SteppedConnect connect =
                SteppedConnect.on(JiraSimulator.builder(deployment).issues(80), "mode", "initial");
        assertThat(connect.start(3).run()).hasSize(80);
        long alpha = connect.jira().truth().ids("project = ALPHA").get(0);
        long beta = connect.jira().truth().ids("project = BETA").get(0);
        connect.edit(alpha, issue -> issue.summary("Later"));
        connect.edit(beta, issue -> issue.summary("Later"));

        assertThat(connect.start(2).runAfter(ofDays(1))).isEmpty();
        assertThat(summary(fire(connect, "boards", "beta"))).containsExactly("update " + beta);
        assertThat(summary(fire(connect, "issues", "!ALPHA"))).isEmpty();
        assertThat(summary(fire(connect))).containsExactly("update " + alpha);
    }

    @OnBothDeployments
    void withoutTrackingEachIssueIsSentOnce(Deployment deployment) {
        SteppedConnect connect = loaded(deployment, 10, "track.updates", "false");
        connect.edit(10_001, issue -> issue.summary("Ignored"));
        connect.jira().site().delete(10_002);
        long id = connect.jira().site().create("ALPHA");

        assertThat(summary(connect.runAfter(ofDays(8)))).containsExactly("create " + id);
        assertThat(summary(connect.set("track.updates", "true").start(1).run()))
                .containsExactly("update 10001", "delete 10002 gone");
    }

    @Test
    void underHourlyPointsAnIssueCostsAboutOne() {
        SteppedConnect connect = SteppedConnect.on(JiraSimulator.cloud().issues(1000));
        connect.set("jira.username", "", "jira.api.token", "")
                .set("jira.oauth.client.id", OAuth.CLIENT_ID, "jira.oauth.client.secret", OAuth.CLIENT_SECRET)
                .set("jira.oauth.refresh.token", connect.jira().oauth().grant());

        assertThat(connect.start(3).run()).hasSize(1000);
        assertThat(connect.jira().counters().requests("issue/bulkfetch")).isZero();
    }

    @Test
    void aRunWithOtherParametersIsNotUndoneByTheInitialLoad() {
        SteppedConnect connect = loaded(
                Deployment.CLOUD,
                30,
                "mode",
                "initial",
                "jira.jql",
                "project = ${project}",
                "parameters",
                "project=ALPHA",
                "delete.mode",
                "mirror");
        Trigger beta = new Trigger("now", new Parameters(Map.of("project", "BETA")), NameFilter.ALL);

        connect.sentBy(task -> task.fire("issues", new Firing.Triggered(beta, connect.site.clock.instant())));
        connect.start(1).runAfter(ofDays(1));

        assertThat(connect.issueIds()).isEqualTo(connect.jira().truth().ids("project = BETA"));
    }

    @OnBothDeployments
    void anEditDuringTheLoadDoesNotWaitBehindIt(Deployment deployment) {
        SteppedConnect connect =
                SteppedConnect.on(JiraSimulator.builder(deployment).issues(300), "max.split.size", "50");
        connect.poll();
        AtomicInteger requests = new AtomicInteger();
        connect.jira().beforeRequest(request -> {
            if (requests.incrementAndGet() == 6) {
                connect.edit(10_299, issue -> issue.summary("Urgent"));
                connect.tasks.get(0).poll();
            }
        });

        List<Long> order = connect.sentBy(SteppedTask::lookBack).stream()
                .map(SteppedConnect::id)
                .toList();

        assertThat(order).hasSize(300).doesNotHaveDuplicates();
        assertThat(order.indexOf(10_299L)).isLessThan(150);
    }

    private static List<IngestionRecord> fire(SteppedConnect connect, String... partitions) {
        Trigger trigger = new Trigger("now", Parameters.NONE, NameFilter.of(List.of(partitions)));
        return connect.sentBy(task -> task.fire("issues", new Firing.Triggered(trigger, connect.site.clock.instant())));
    }
}
