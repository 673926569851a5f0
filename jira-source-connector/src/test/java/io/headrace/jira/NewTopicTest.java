package io.headrace.jira;

import static io.headrace.jira.Steps.catchUp;
import static io.headrace.jira.Steps.keys;
import static io.headrace.jira.Steps.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.ingest.Firing;
import io.headrace.ingest.Trigger;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A topic with another name, or one that was deleted and made anew, gets every row. */
class NewTopicTest {
    private static final List<String> STREAMS = List.of("issues", "comments", "project_versions", "audit");

    static Stream<Arguments> modes() {
        return Setup.withEach("automated", "initial");
    }

    static Stream<Arguments> streams() {
        return Setup.withEach(STREAMS.toArray());
    }

    @ParameterizedTest
    @MethodSource("modes")
    void anotherPrefixGetsEveryRowOnce(String mode, Setup setup) {
        assertMovesTo("moved.", setup, loaded(setup, "mode", mode).set("topic.prefix", "moved"));
    }

    @ParameterizedTest
    @MethodSource("modes")
    void anotherPatternGetsEveryRowOnce(String mode, Setup setup) {
        assertMovesTo("jira_", setup, loaded(setup, "mode", mode).set("topic.name.pattern", "${prefix}_${stream}"));
    }

    @InEverySetup
    void anotherPrefixGetsEveryRowThoughUpdatesAreNotTracked(Setup setup) {
        assertMovesTo("moved.", setup, loaded(setup, "track.updates", "false").set("topic.prefix", "moved"));
    }

    @InEverySetup
    void anotherSpellingOfTheSameNamesSendsNothing(Setup setup) {
        SteppedConnect connect = loaded(setup).set("topic.name.pattern", "jira.${stream}");

        assertThat(rows(catchUp(setup.start(connect)))).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("streams")
    void aRecreatedTopicAloneIsFilledAgainAfterItsNextRecord(String stream, Setup setup) {
        SteppedConnect connect = loaded(setup);

        assertRefills(stream, connect, () -> {});
    }

    @ParameterizedTest
    @MethodSource("streams")
    void aTopicRecreatedWhileStoppedIsFilledAgainByOtherTasks(String stream, Setup setup) {
        SteppedConnect connect = loaded(setup);
        connect.worker.stop();

        assertRefills(stream, connect, () -> connect.start(2));
    }

    @ParameterizedTest
    @MethodSource("streams")
    void aRecreatedTopicIsFilledAgainInInitialModeToo(String stream, Setup setup) {
        SteppedConnect connect = loaded(setup, "mode", "initial");
        Firing trigger = new Firing.Triggered(Trigger.of("monday"), connect.site.clock.instant());

        assertRefills(stream, connect, () -> connect.sentBy(task -> task.task().fire(trigger)));
    }

    @InEverySetup
    void aTopicCanBeRecreatedTwice(Setup setup) {
        SteppedConnect connect = loaded(setup);

        assertRefills("issues", connect, () -> {});
        assertRefills("issues", connect, () -> {});
    }

    private static void assertMovesTo(String prefix, Setup setup, SteppedConnect connect) {
        assertThat(rows(catchUp(setup.start(connect)))).doesNotHaveDuplicates();

        for (String stream : STREAMS) {
            assertThat(keys(prefix + stream, connect)).isNotEmpty().isEqualTo(keys("jira." + stream, connect));
        }
        assertThat(rows(catchUp(connect.start(2)))).isEmpty();
    }

    private static void assertRefills(String stream, SteppedConnect connect, Runnable afterTheChange) {
        String topic = "jira." + stream;
        Set<Object> before = keys(topic, connect);
        connect.worker.broker().recreate(topic);
        connect.log.clear();
        connect.jira().objects().change(stream);
        afterTheChange.run();

        catchUp(connect);

        assertThat(keys(topic, connect).size())
                .isEqualTo(connect.jira().objects().rows(stream).size());
        assertThat(keys(topic, connect)).containsAll(before);
        // An edited comment also changes its issue's record.
        assertThat(connect.log)
                .filteredOn(record -> !record.topic().equals(topic))
                .hasSize(stream.equals("comments") ? 1 : 0);
        assertThat(rows(catchUp(connect))).isEmpty();
        assertThat(rows(catchUp(connect.start(connect.tasks.size())))).isEmpty();
    }

    private static SteppedConnect loaded(Setup setup, String... settings) {
        SteppedConnect connect =
                setup.on(setup.site(100), "streams", String.join(",", STREAMS)).set(settings);
        // A partition that never had a record cannot show that it is new.
        IntStream.range(0, 20).forEach(event -> connect.jira().objects().change("audit"));
        catchUp(connect);
        return connect;
    }
}
