package io.headrace.jira;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.headrace.jira.client.InProcessSite;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.Kind;
import io.headrace.simulator.jira.Quirk;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;

/**
 * A site and settings on which release 0.1.0 ran, with the offsets that it left. The files were written by that
 * release, so they are never regenerated, and neither the sites nor the settings here may change.
 */
enum ReleasedState {
    /** A finished load by two tasks, after a served {@code resend.id} and a served rewind of the cursor. */
    LOADED(40, "streams", "*, domain.*", "resend.id", "monday"),
    PSEUDONYMIZED(
            20, "streams", "*, domain.*", "personal.data", "pseudonymize", "personal.data.key", "a-key-for-pseudonyms"),
    INITIAL(40, "streams", "issues, comments, project_versions, audit", "mode", "initial"),
    /** A page that outgrew its offset, so that each of its issues has one. */
    SPLIT_PAGE(8, "streams", "issues, domain.issue_labels"),
    MID_LOAD(100, "streams", "issues, comments, issue_changelogs, project_versions"),
    MID_RESEND(100, "streams", "issues, comments, project_versions", "resend.id", "monday"),
    /** Halfway through sending again, after the cursor was set by hand. */
    MID_REWIND(100, "streams", "issues"),
    /** The filter was narrowed, and the rows that it lost were noted but not yet removed. */
    MID_NARROWING(200, "streams", "board_issues", "jira.jql", "project = BETA"),
    /** A mass of issues and a mass of versions vanished after the load. */
    HELD(200, "streams", "issues, project_versions");

    static final int VANISHED = 120;
    static final long FIRST_VANISHED_VERSION = 10_015;

    private final int issues;

    @SuppressWarnings("ImmutableEnumChecker") // From List.of.
    private final List<String> settings;

    /**
     * What a file holds.
     *
     * @param owed the topic and key of each record that the interrupted work had not sent yet
     */
    record Recording(String stoppedAt, List<StoredOffset> offsets, List<String> owed) {}

    record StoredOffset(Map<String, String> partition, Map<String, Object> offset) {}

    ReleasedState(int issues, String... settings) {
        this.issues = issues;
        this.settings = List.of(settings);
    }

    /** A stopped connector with the stored offsets and empty topics, on the site as the release last saw it. */
    SteppedConnect restore(Deployment deployment) {
        SteppedConnect connect = beforeTheLoad(deployment);
        afterTheLoad(connect.jira());
        Recording recording = recording(deployment);
        recording.offsets().forEach(stored -> connect.offsets.put(stored.partition(), stored.offset()));
        connect.site.clock.advance(
                Duration.between(connect.site.clock.instant(), Instant.parse(recording.stoppedAt())));
        return connect;
    }

    Recording recording(Deployment deployment) {
        String file = "/offsets-0.1.0/%s-%s.json.gz"
                .formatted(this, deployment)
                .toLowerCase(Locale.ROOT)
                .replace('_', '-');
        try (InputStream json =
                new GZIPInputStream(Objects.requireNonNull(ReleasedState.class.getResourceAsStream(file), file))) {
            return new ObjectMapper()
                    .enable(DeserializationFeature.USE_LONG_FOR_INTS)
                    .readValue(json, Recording.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private SteppedConnect beforeTheLoad(Deployment deployment) {
        InProcessSite site = new InProcessSite(JiraSimulator.builder(deployment).issues(issues));
        JiraSimulator jira = site.simulator;
        if (this == SPLIT_PAGE) {
            String[] labels = IntStream.range(0, 110)
                    .mapToObj(number -> "x".repeat(250) + number)
                    .toArray(String[]::new);
            jira.truth().ids().forEach(id -> jira.site().edit(id, issue -> issue.labels(labels)));
        }
        if (this == HELD) {
            IntStream.range(0, VANISHED).forEach(number -> jira.catalogue().add(Kind.VERSIONS, "2." + number, 10_000));
        }
        // The stored hashes of audit entries are those of such a site.
        jira.behaviour().set(Quirk.AUDIT_AUTHOR_HAS_DIRECTORY_ID, false);
        return new SteppedConnect(site, settings.toArray(String[]::new));
    }

    private void afterTheLoad(JiraSimulator jira) {
        if (this == HELD) {
            jira.truth().ids().subList(0, VANISHED).forEach(jira.site()::hide);
            IntStream.range(0, VANISHED)
                    .forEach(number -> jira.catalogue().remove(Kind.VERSIONS, FIRST_VANISHED_VERSION + number));
        }
    }
}
