package io.headrace.jira.domain;

import io.headrace.domain.Entity;
import io.headrace.jira.client.Jira;
import io.headrace.jira.issue.OwnedStream;
import io.headrace.jira.issue.RecordSettings;
import io.headrace.jira.link.DevelopmentPanel;
import io.headrace.jira.lists.ListedStream;
import io.headrace.jira.mention.Mentions;
import io.headrace.jira.report.SprintReports;
import io.headrace.jira.stream.KnownStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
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
            Entity.ISSUE_COMMITS,
            Entity.ISSUE_REPO_COMMITS,
            Entity.SPRINTS,
            Entity.ACCOUNTS);

    private final Conversion conversion;
    private final Jira jira;
    private final List<OwnedStream> owned;

    public JiraDomain(DomainSettings settings, RecordSettings records, Jira jira, Predicate<String> isEnabled) {
        conversion = new Conversion(settings, records, jira.site().address());
        this.jira = jira;
        owned = owned(conversion, new SiteDirectory(jira), isEnabled);
    }

    /** The streams' names, known without a site. Sprints and accounts come twice, and take their settings as lists. */
    public static List<KnownStream> known() {
        return Stream.concat(known(LISTED, KnownStream.Kind.MIRROR), known(FROM_ISSUES, KnownStream.Kind.ISSUE_OWNED))
                .toList();
    }

    private static Stream<KnownStream> known(List<Entity> entities, KnownStream.Kind kind) {
        return entities.stream().map(entity -> new KnownStream(entity.stream(), kind));
    }

    /** The streams that are rendered from issues, enabled or not. */
    public List<OwnedStream> owned() {
        return owned;
    }

    /**
     * The streams that the catalogue's rounds read, enabled or not.
     *
     * @param mentions gives what issues mention of one of the {@link #owned} streams
     * @param reports gives the sprints their totals
     */
    public List<ListedStream> listed(Function<OwnedStream, Mentions> mentions, Optional<SprintReports> reports) {
        Function<Entity, Mentions> of = entity -> mentions.apply(owned.stream()
                .filter(stream -> stream.name().equals(entity.stream()))
                .findAny()
                .orElseThrow());
        List<ListedStream> streams = new ArrayList<>(List.of(
                new Accounts.Listed(conversion, of.apply(Entity.ACCOUNTS)),
                new Sprints.Listed(conversion, jira, of.apply(Entity.SPRINTS), reports)));
        streams.addAll(Boards.streams(conversion));
        return List.copyOf(streams);
    }

    static List<OwnedStream> owned(Conversion conversion, SiteFacts directory, Predicate<String> isEnabled) {
        List<Entity> authored = Accounts.Mentioned.AUTHORED.stream()
                .filter(entity -> isEnabled.test(entity.stream()))
                .toList();
        List<OwnedStream> streams = new ArrayList<>(List.of(
                new Accounts.Mentioned(conversion, authored),
                new Sprints.Mentioned(conversion),
                new Issues(conversion, directory),
                new Changelogs(conversion, directory)));
        streams.addAll(PartStreams.streams(conversion));
        for (Entity entity : List.of(Entity.ISSUE_COMMITS, Entity.ISSUE_REPO_COMMITS)) {
            streams.add(new IssueCommits(conversion, entity, isEnabled.test(DevelopmentPanel.NAME)));
        }
        return List.copyOf(streams);
    }
}
