package io.headrace.jira;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.ingest.Firing;
import io.headrace.ingest.IngestionRecord;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.Kind;
import io.headrace.simulator.jira.People;
import io.headrace.simulator.jira.Site;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Plants marks in a site, and searches everything that a task writes for them. */
class PrivacyTest {
    private static final String EVERY_STREAM = "*,domain.*";
    private static final String SECRET = "confidential";
    private static final String KEY = "a-key-for-pseudonyms";

    private final PrintStream standardError = System.err;
    private final ByteArrayOutputStream log = new ByteArrayOutputStream();

    @BeforeEach
    void captureTheLog() {
        System.setErr(new PrintStream(log, true, UTF_8));
    }

    @AfterEach
    void releaseTheLog() {
        System.setErr(standardError);
    }

    @ParameterizedTest
    @CsvSource({
        "CLOUD,pseudonymize,html",
        "CLOUD,pseudonymize,plain",
        "CLOUD,drop,wiki",
        "DATA_CENTER,pseudonymize,markdown",
        "DATA_CENTER,pseudonymize,wiki",
        "DATA_CENTER,pseudonymize,html",
        "DATA_CENTER,drop,wiki"
    })
    void noMarkedPersonIsInAnyRecordOffsetEventOrLogLine(Deployment deployment, String mode, String format) {
        SteppedConnect connect =
                withMarkedPeople(deployment, "personal.data", mode, "personal.data.key", KEY, "text.format", format);

        assertThat(topics(runEverything(connect)))
                .hasSizeGreaterThan(60)
                .contains("jira.issue_changelogs", "jira.audit", "jira.domain.issues");
        assertThat(output(connect))
                .anyMatch(line -> line.contains("dueDate:invalid"))
                .anyMatch(line -> deployment == Deployment.CLOUD || line.contains("WARN"))
                .noneMatch(line -> line.contains(People.MARK) || line.contains(KEY));
    }

    @OnBothDeployments
    void turningPseudonymsOnReplacesEveryMarkedRow(Deployment deployment) {
        SteppedConnect connect = withMarkedPeople(deployment);
        assertThat(topics(runEverything(connect).stream()
                        .filter(record -> record.toString().contains(People.MARK))
                        .toList()))
                .contains(
                        "jira.issues",
                        "jira.comments",
                        "jira.worklogs",
                        "jira.issue_changelogs",
                        "jira.users",
                        "jira.votes",
                        "jira.watchers",
                        "jira.audit",
                        "jira.domain.accounts");

        runEverything(connect.set("personal.data", "pseudonymize", "personal.data.key", KEY));

        assertThat(topics(connect.log))
                .filteredOn(topic -> connect.compacted(topic.substring("jira.".length()))
                        .toString()
                        .contains(People.MARK))
                .isEmpty();
    }

    @OnBothDeployments
    void restrictedContentIsWithheldAndTakenBackWhenItBecomesRestricted(Deployment deployment) {
        SteppedConnect connect = SteppedConnect.on(
                JiraSimulator.builder(deployment).issues(5), "streams", EVERY_STREAM, "restricted.content", "withhold");
        Site site = connect.jira().site();
        connect.jira().catalogue().set(Kind.PROJECTS, 10000, "serviceDesk", true);
        long open = site.create("ALPHA", issue -> {
            issue.addComment("A reply");
            issue.internalComment(issue.addComment(SECRET));
            issue.restrictComment(issue.addComment(SECRET), "role:Developers");
            long worklog = issue.addWorklog(60);
            issue.describeWorklog(worklog, SECRET).restrictWorklog(worklog, "role:Developers");
        });
        site.create(
                "ALPHA",
                issue -> issue.type("Epic").summary(SECRET).securityLevel(10000).addComment(SECRET));
        site.link(
                open,
                site.create(
                        "ALPHA",
                        issue -> issue.type("Sub-task")
                                .parent(open)
                                .summary(SECRET)
                                .securityLevel(10000)));

        runEverything(connect);

        assertThat(output(connect)).noneMatch(line -> line.contains(SECRET));
        assertThat(commentsOn(open, connect))
                .map(comment -> comment.get("body"))
                .containsExactly("A reply");

        connect.edit(open, issue -> issue.securityLevel(10000));
        connect.runAfter(Duration.ofMinutes(1));

        assertThat(connect.issueIds()).hasSize(5).doesNotContain(open);
        assertThat(commentsOn(open, connect)).isEmpty();
    }

    @OnBothDeployments
    void internalNotesAreMarkedByDefault(Deployment deployment) {
        SteppedConnect connect = SteppedConnect.on(JiraSimulator.builder(deployment), "streams", "comments");
        connect.jira().catalogue().set(Kind.PROJECTS, 10000, "serviceDesk", true);
        long id = connect.jira().site().create("ALPHA", issue -> {
            issue.addComment("A reply");
            issue.internalComment(issue.addComment("A note"));
        });

        connect.start(1).run();

        assertThat(commentsOn(id, connect))
                .map(comment -> comment.get("body") + " " + comment.get("isPublic"))
                .containsExactlyInAnyOrder("A reply true", "A note false");
    }

    private static SteppedConnect withMarkedPeople(Deployment deployment, String... settings) {
        SteppedConnect connect = SteppedConnect.on(
                        JiraSimulator.builder(deployment).issues(60).markedPeople(),
                        "streams",
                        EVERY_STREAM,
                        "custom.fields",
                        "*")
                .set(settings);
        long odd = connect.jira().site().create("ALPHA", issue -> issue.raw("duedate", People.MARK));
        connect.jira().site().vote(odd, 3, true);
        connect.jira().site().watch(odd, 4, true);
        return connect;
    }

    private static List<IngestionRecord> runEverything(SteppedConnect connect) {
        connect.site.clock.advance(Duration.ofMinutes(10));
        return connect.start(1).sentBy(task -> {
            task.poll();
            task.lookBack();
            task.fire("catalogue-5m", new Firing.Start(connect.site.clock.instant()));
        });
    }

    private List<String> output(SteppedConnect connect) {
        return connect.everythingWritten(log.toString(UTF_8));
    }

    private static Set<String> topics(List<IngestionRecord> records) {
        return records.stream().map(IngestionRecord::topic).collect(toSet());
    }

    private static Stream<Struct> commentsOn(long issueId, SteppedConnect connect) {
        return connect.compacted("comments").values().stream()
                .filter(comment -> comment.getInt64("issueId") == issueId);
    }
}
