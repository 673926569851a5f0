package io.headrace.jira.config;

import io.headrace.jira.event.IssueEvents;
import io.headrace.jira.issue.AttachmentContents;
import io.headrace.jira.issue.Families;
import io.headrace.jira.issue.OwnedStream;
import io.headrace.jira.issue.RecordSettings;
import io.headrace.jira.link.DevelopmentPanel;
import io.headrace.jira.link.RemoteLinks;
import io.headrace.jira.servicedesk.RequestStreams;
import io.headrace.jira.stream.KnownStream;
import io.headrace.jira.stream.KnownStream.Kind;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The streams whose rows an issue owns, apart from those of the domain layer. */
public final class OwnedStreams {
    /** No wildcard selects these. */
    private static final Set<String> OPT_IN = Set.of(AttachmentContents.NAME, IssueEvents.NAME, DevelopmentPanel.NAME);

    private OwnedStreams() {}

    /** Those that {@link Families} does not declare itself. */
    public static List<OwnedStream> declaredElsewhere(
            RecordSettings records, Instant firstStart, InstantSource jiraClock) {
        List<OwnedStream> streams = new ArrayList<>(RequestStreams.all(records));
        streams.add(RemoteLinks.stream(records));
        streams.add(DevelopmentPanel.stream(records));
        streams.add(new IssueEvents(records, firstStart, jiraClock));
        return streams;
    }

    static List<KnownStream> known() {
        RecordSettings defaults = RecordSettings.of(Map.of());
        List<OwnedStream> others = declaredElsewhere(defaults, Instant.EPOCH, InstantSource.fixed(Instant.EPOCH));
        return new Families(defaults, "", name -> false, others)
                .streams().keySet().stream()
                        .map(name -> new KnownStream(
                                name, OPT_IN.contains(name) ? Kind.ISSUE_OWNED_OPT_IN : Kind.ISSUE_OWNED))
                        .toList();
    }
}
