package io.headrace.jira.domain;

import io.headrace.domain.Entity;
import io.headrace.jira.catalogue.MirroredStream;
import io.headrace.jira.client.Jira;
import io.headrace.jira.issue.OwnedStream;
import io.headrace.jira.issue.RecordSettings;
import io.headrace.jira.jql.IssueFilter;
import io.headrace.jira.lists.Lists;
import io.headrace.jira.stream.KnownStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The domain streams of one site. */
public final class JiraDomain {
    private static final List<Entity> LISTED =
            List.of(Entity.BOARDS, Entity.BOARD_ISSUES, Entity.BOARD_SPRINTS, Entity.SPRINTS, Entity.ACCOUNTS);
    private static final List<Entity> FROM_ISSUES = List.of(
            Entity.ISSUES,
            Entity.ISSUE_CHANGELOGS,
            Entity.ISSUE_COMMENTS,
            Entity.ISSUE_WORKLOGS,
            Entity.ISSUE_LABELS,
            Entity.ISSUE_ASSIGNEES,
            Entity.ISSUE_RELATIONSHIPS,
            Entity.SPRINT_ISSUES,
            Entity.SPRINTS,
            Entity.ACCOUNTS);

    private final Conversion conversion;
    private final Jira jira;

    public JiraDomain(DomainSettings settings, RecordSettings records, Jira jira) {
        conversion = new Conversion(settings, records, jira.site().address());
        this.jira = jira;
    }

    /** The streams' names, known without a site. Sprints and accounts come twice, and take their settings as lists. */
    public static List<KnownStream> known() {
        return Stream.concat(known(LISTED, KnownStream.Kind.MIRROR), known(FROM_ISSUES, KnownStream.Kind.ISSUE_OWNED))
                .toList();
    }

    private static Stream<KnownStream> known(List<Entity> entities, KnownStream.Kind kind) {
        return entities.stream().map(entity -> new KnownStream(entity.stream(), kind));
    }

    /**
     * The streams that are rendered from issues, enabled or not. They need no refreshing: while rendering, they read
     * the few site lists that they depend on, and read them again when they are out of date.
     *
     * @param isEnabled takes a stream's name
     */
    public List<OwnedStream> owned(IssueFilter filter, Predicate<String> isEnabled) {
        return owned(conversion, new SiteDirectory(jira, () -> Lists.unshared(jira, filter)), isEnabled);
    }

    /** The streams that the catalogue's rounds read, enabled or not. */
    public List<MirroredStream> mirrored() {
        List<MirroredStream> streams =
                new ArrayList<>(List.of(new Accounts.Listed(conversion), new Sprints.Listed(conversion, jira)));
        streams.addAll(Boards.streams(conversion));
        return List.copyOf(streams);
    }

    static List<OwnedStream> owned(Conversion conversion, SiteFacts directory, Predicate<String> isEnabled) {
        List<Entity> authored = Accounts.Mentioned.AUTHORED.stream()
                .filter(entity -> isEnabled.test(entity.stream()))
                .toList();
        List<OwnedStream> streams = new ArrayList<>(List.of(
                new Accounts.Mentioned(conversion, directory, authored),
                new Sprints.Mentioned(conversion, directory),
                new Issues(conversion, directory),
                new Changelogs(conversion, directory)));
        streams.addAll(PartStreams.streams(conversion));
        return List.copyOf(streams);
    }
}
