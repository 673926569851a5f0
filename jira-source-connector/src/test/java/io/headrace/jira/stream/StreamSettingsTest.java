package io.headrace.jira.stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.headrace.jira.stream.KnownStream.Kind;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StreamSettingsTest {
    private static final List<KnownStream> KNOWN = List.of(
            new KnownStream("issues", Kind.ISSUE_OWNED),
            new KnownStream("issue_changelogs", Kind.ISSUE_OWNED),
            new KnownStream("attachment_contents", Kind.ISSUE_OWNED_OPT_IN),
            new KnownStream("issue_types", Kind.MIRROR),
            new KnownStream("audit", Kind.LOG),
            new KnownStream("domain.issues", Kind.ISSUE_OWNED),
            new KnownStream("domain.board_issues", Kind.MIRROR));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            IssueChangelogs; ISSUE-TYPES |         | issue_changelogs issue_types
            *                            |         | issues issue_changelogs issue_types audit
            %                            | issue_* | issues audit
            Issue%                       | *Types  | issues issue_changelogs
            issuechange*                 |         | issue_changelogs
            *issues                      |         | issues
            domain.*                     |         | domain.issues domain.board_issues
            Domain.BoardIssues           |         | domain.board_issues
            a*, AttachmentContents       |         | attachment_contents audit
            """)
    void selects(String streams, String excluded, String expected) {
        StreamSelection selection =
                resolve(Map.of("streams", streams, "streams.exclude", excluded == null ? "" : excluded));

        assertThat(selection.selected()).extracting(SelectedStream::name).containsExactly(expected.split(" ", -1));
    }

    @Test
    void sendsIssuesByDefault() {
        StreamSelection selection = resolve(Map.of());

        assertThat(selection.selected()).extracting(SelectedStream::name).containsExactly("issues");
        assertThat(selection.topics().of("issues")).isEqualTo("jira.issues");
    }

    @Test
    void knowsWhichStreamsWereNamedOutright() {
        assertThat(resolve(Map.of("streams", "*, Audit")).selected())
                .filteredOn(SelectedStream::outright)
                .extracting(SelectedStream::name)
                .containsExactly("audit");
    }

    @Test
    void ownedStreamsShareTheStartAndIntervalOfIssuesButNotTracking() {
        StreamSelection selection = resolve(Map.of(
                "streams", "issue_changelogs",
                "stream.Issues.start", "2026-03-01",
                "stream.issues.poll.interval", "1 m",
                "stream.issues.track.updates", "FALSE"));

        assertThat(selection.issuesStart()).contains(Instant.parse("2026-03-01T00:00:00Z"));
        assertThat(selection.issuesPollInterval()).contains(Duration.ofMinutes(1));
        assertThat(selection.selected().get(0).start()).isEqualTo(selection.issuesStart());
        assertThat(selection.tracksUpdates("issue_changelogs", true)).isTrue();
    }

    @Test
    void theMostPreciseNameWins() {
        StreamSelection selection = resolve(Map.of(
                "streams", "*",
                "stream.*.poll.interval", "1h",
                "stream.issue_*.poll.interval", "2h",
                "stream.issues.poll.interval", "3h"));

        assertThat(selection.selected())
                .extracting(stream -> stream.pollInterval().orElseThrow().toHours())
                .containsExactly(3L, 3L, 2L, 1L);
    }

    @Test
    void refusesTwoValuesForOneStream() {
        Map<String, String> settings = Map.of(
                "streams", "*", "stream.IssueTypes.poll.interval", "1h", "stream.issue_types.poll.interval", "2h");

        assertThatThrownBy(() -> resolve(settings)).hasMessageContaining("Remove one of the two");
    }

    @ParameterizedTest
    @CsvSource({"${resourceName}, audit", "raw-${ Stream }-${topic.prefix}, raw-audit-jira"})
    void namesTopicsByPattern(String pattern, String topic) {
        assertThat(resolve(Map.of("topic.name.pattern", pattern)).topics().of("audit"))
                .isEqualTo(topic);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            streams                               | issue_changelog    | Did you mean 'issue_changelogs'?
            streams                               | sprint*            | No stream has such a name
            streams                               | " "                | No stream is left
            streams.exclude                       | audt               | Did you mean 'audit'?
            stream.audt.start                     | 2026-01-01         | Did you mean 'audit'?
            stream.audit.start                    | soon               | soon
            stream.audit.pol.interval             | 1m                 | 'stream.audit.poll.interval'?
            stream.exclude                        | audit              | 'streams.exclude'?
            stream.audit.track.updates            | perhaps            | Use true or false
            stream.issue_types.start              | 2026-01-01         | is read whole
            stream.issue_changelogs.poll.interval | 1m                 | Set stream.issues.poll.interval
            topic.name.pattern                    | everything         | must contain ${stream}
            topic.name.pattern                    | ${site}.${stream}  | Kafka would refuse
            """)
    void refuses(String key, String value, String message) {
        assertThatThrownBy(() -> resolve(Map.of(key, value)))
                .isInstanceOf(ConfigException.class)
                .hasMessageContainingAll("configuration " + key + ":", message);
    }

    @Test
    void keepsStreamsOffTheStatusTopic() {
        Map<String, String> settings = Map.of("topic.prefix", "audit", "topic.name.pattern", "${stream}-status");

        assertThatThrownBy(() -> resolve(settings)).hasMessageContaining("audit would go to the status topic");
    }

    private static StreamSelection resolve(Map<String, String> settings) {
        ConfigDef definition = StreamSettings.define(
                new ConfigDef().define("topic.prefix", ConfigDef.Type.STRING, ConfigDef.Importance.HIGH, "Prefix."));
        Map<String, String> all = new HashMap<>(settings);
        all.putIfAbsent("topic.prefix", "jira");
        return StreamSettings.from(new AbstractConfig(definition, all, false)).resolve(KNOWN);
    }
}
