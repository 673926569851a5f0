package io.headrace.jira.domain;

import io.headrace.domain.Entity;
import io.headrace.jira.issue.FieldCatalog;
import io.headrace.jira.issue.IssueView;
import io.headrace.jira.issue.Needs;
import io.headrace.jira.issue.OwnedStream;
import io.headrace.jira.json.Text;
import io.headrace.jira.link.DevelopmentPanel;
import io.headrace.jira.link.LinkedCommit;
import io.headrace.jira.link.RemoteLinks;
import io.headrace.jira.link.Repository;
import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** {@code domain.issue_commits} and {@code domain.issue_repo_commits}, which join tickets to code. */
final class IssueCommits extends EntityStream implements OwnedStream {
    private final boolean readsPanel;

    /** @param readsPanel whether the development panel counts, beside the remote links */
    IssueCommits(Conversion conversion, Entity entity, boolean readsPanel) {
        super(conversion, entity, readsPanel);
        this.readsPanel = readsPanel;
    }

    @Override
    public Needs needs(FieldCatalog catalog) {
        return readsPanel ? RemoteLinks.NEEDS.and(DevelopmentPanel.needs(catalog)) : RemoteLinks.NEEDS;
    }

    /** The origin is the issue, so that a second link to a commit changes no row. */
    @Override
    public List<Row> rows(IssueView issue) {
        Stream<LinkedCommit> linked = RemoteLinks.of(issue).stream()
                .flatMap(link -> LinkedCommit.at(Text.of(link.at("/object/url"))).stream());
        Map<RowKey, Row> rows = new LinkedHashMap<>();
        Stream.concat(linked, DevelopmentPanel.commits(issue).stream())
                .flatMap(commit -> row(issue.id(), commit).stream())
                .forEach(row -> rows.putIfAbsent(row.key(), row));
        return List.copyOf(rows.values());
    }

    private Optional<Row> row(long issueId, LinkedCommit commit) {
        if (entity == Entity.ISSUE_COMMITS) {
            RowKey key = RowKey.of(commit.sha());
            return Optional.of(start(issueId, key).toRow(key));
        }
        return Repository.at(commit.repository(), conversion.records().privacy())
                .map(repository -> {
                    RowKey key = RowKey.of(repository.url(), commit.sha());
                    MaskedRow row = start(issueId, key)
                            .put("host", repository.host())
                            .put("namespace", repository.namespace())
                            .put("repo_name", repository.name());
                    return row.toRow(key);
                });
    }

    private MaskedRow start(long issueId, RowKey key) {
        return conversion.row(entity, conversion.origin("issues", issueId), jiraKey(issueId, key));
    }
}
