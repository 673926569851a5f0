package io.headrace.jira.catalogue;

import static io.headrace.simulator.jira.Deployment.CLOUD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.headrace.ingest.Cron;
import io.headrace.ingest.Firing;
import io.headrace.ingest.IngestionRecord;
import io.headrace.ingest.IngestionResult;
import io.headrace.ingest.Parameters;
import io.headrace.ingest.Schedule;
import io.headrace.ingest.Trigger;
import io.headrace.ingest.settings.NameFilter;
import io.headrace.jira.client.SiteClock;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.Kind;
import io.headrace.simulator.jira.People;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class CatalogueSettingsTest {
    @Test
    void withoutTrackingARowIsSentOnceAndNeverRemoved() throws Exception {
        Rig rig = new Rig(CLOUD, "groups, boards")
                .set("stream.groups.track.updates", "false")
                .started();
        rig.jira.objects().delete("groups");
        rig.jira.objects().change("groups");
        rig.jira.objects().change("boards");
        rig.jira.catalogue().add(Kind.GROUPS, "newcomers", 0);

        assertThat(rig.round())
                .extracting(record -> record.topic() + " " + record.headers().get("headrace.op"))
                .containsExactly("groups create", "boards update");
    }

    @Test
    void aStreamAddedLaterSendsOnlyItself() throws Exception {
        Rig rig = new Rig(CLOUD, "boards").started();

        assertThat(rig.set("streams", "boards, sprints").start(1))
                .extracting(IngestionRecord::topic)
                .containsOnly("sprints");
    }

    @Test
    void aNewShapeSendsEveryRowOnceMore() throws Exception {
        Rig rig = new Rig(CLOUD, "projects, audit");
        int rows = rig.start(1).size();

        assertThat(rig.set("personal.data", "drop").start(1))
                .hasSize(rows)
                .allMatch(record -> record.headers().containsKey("headrace.snapshot"));
        assertThat(rig.start(1)).isEmpty();
    }

    @Test
    void aResendResumesAfterACrashAndIsServedOnce() throws Exception {
        Rig rig = new Rig(CLOUD, "users, audit");
        int rows = rig.start(1).size();
        rig.rules = new CatalogueRules(false, true, Rig.MIRRORING.tombstoned(), Optional.empty(), Optional.of("again"));

        rig.cluster.crashAfter(5);
        assertThatThrownBy(() -> rig.start(1)).isInstanceOf(Cluster.Crash.class);
        int beforeCrash = rig.cluster.sent().size();

        assertThat(beforeCrash).isPositive();
        assertThat(rig.start(2)).hasSize(rows - beforeCrash);
        assertThat(rig.start(1)).isEmpty();
        rig.rules = Rig.MIRRORING;
        assertThat(rig.start(1)).isEmpty();
    }

    @Test
    void anInitialLoadIsNotRepeatedUntilATriggerAsks() throws Exception {
        Rig rig = new Rig(CLOUD, "projects, groups");
        rig.rules = new CatalogueRules(true, true, Rig.MIRRORING.tombstoned(), Optional.empty(), Optional.empty());
        assertThat(rig.start(2)).isNotEmpty();
        rig.jira.objects().change("projects");
        rig.jira.objects().change("groups");

        assertThat(rig.round()).isEmpty();
        assertThat(rig.start(3)).isEmpty();

        Trigger trigger = new Trigger("now", Parameters.NONE, NameFilter.of(List.of("catalogue", "!Groups")));
        assertThat(rig.fire(new Firing.Triggered(trigger, SiteClock.START)))
                .extracting(IngestionRecord::topic)
                .containsExactly("projects");
    }

    @Test
    void aScheduleReplacesTheIntervalOfTheStreamsThatItSelects() throws Exception {
        Rig rig = new Rig(CLOUD, "boards, groups, roles, users").set("stream.users.poll.interval", "1h");
        Schedule nightly = new Schedule(
                "nightly",
                Cron.parse("0 0 2 * * ?"),
                ZoneOffset.UTC,
                Parameters.NONE,
                NameFilter.of(List.of("board*")));
        rig.schedules = List.of(nightly);
        rig.started().assertMirrors("boards");
        rig.jira.objects().change("boards");
        rig.jira.objects().change("groups");

        assertThat(rig.tasks.get(0).jobs())
                .extracting(
                        job -> job.partition().name() + ": " + job.partition().dataSet())
                .containsExactly("catalogue-1h: users", "catalogue-5m: groups, roles", "catalogue: boards");
        assertThat(rig.round()).extracting(IngestionRecord::topic).containsExactly("groups");
        assertThat(rig.fire(new Firing.Scheduled(nightly, SiteClock.START)))
                .extracting(IngestionRecord::topic)
                .containsExactly("boards");
    }

    @ParameterizedTest
    @CsvSource({"CLOUD, pseudonymize", "CLOUD, drop", "DATA_CENTER, pseudonymize", "DATA_CENTER, drop"})
    void noPersonShowsInAnyRecordEventOrOffset(Deployment deployment, String mode) throws Exception {
        Rig rig = new Rig(JiraSimulator.builder(deployment).issues(30).markedPeople(), "*");
        assertThat(rig.start(1).toString()).containsIgnoringCase(People.MARK);
        rig.cluster.offsets.clear();

        rig.set("personal.data", mode)
                .set("personal.data.key", "0123456789abcdef")
                .start(1);

        for (IngestionResult result : rig.cluster.results) {
            assertThat("" + result.records() + result.event() + Offsets.rows(result.offset()))
                    .doesNotContainIgnoringCase(People.MARK);
        }
    }

    @ParameterizedTest
    @EnumSource
    void restrictedIssuesAreWithheldFromBoards(Deployment deployment) throws Exception {
        Rig rig = new Rig(deployment, "epics, board_issues")
                .set("restricted.content", "withhold")
                .started();
        String epic = rig.jira.objects().rows("epics").get(0).key().get(0);

        rig.jira.site().edit(Long.parseLong(epic), edit -> edit.securityLevel(10_000));

        assertThat(rig.round())
                .isEqualTo(rig.cluster.tombstones())
                .allMatch(record -> Cluster.key(record).contains(epic))
                .extracting(IngestionRecord::topic)
                .contains("epics", "board_issues");
    }

    @Test
    void offsetsOfAnotherFormatAreRefused() throws Exception {
        Rig rig = new Rig(CLOUD, "groups");
        rig.cluster.offsets.put(Offsets.bucketKey("groups", 3), Map.of("version", 2L));

        assertThatThrownBy(() -> rig.start(1)).hasMessageContaining("have format 2");
    }
}
