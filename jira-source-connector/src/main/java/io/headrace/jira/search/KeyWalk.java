package io.headrace.jira.search;

import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Refusal;
import io.headrace.jira.jql.Jql;
import io.headrace.jira.search.DataCenterSearch.Page;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Lists more issues than a page holds when no date tells them apart, as after an import. Data Center compares keys
 * only within a project, so this goes project by project.
 */
record KeyWalk(Function<Jql, Page> firstPage, Consumer<List<FoundIssue>> pages) {
    private static final String BY_KEY = "key ASC";

    void walk(Jql jql) {
        Jql rest = jql.orderBy(BY_KEY);
        for (Page page = read(rest); !page.complete(); page = read(rest)) {
            String lastProject = projectOf(page.last());
            finishProject(
                    rest.and(Jql.in("project", List.of(lastProject))),
                    page.issues().stream()
                            .filter(issue -> projectOf(issue).equals(lastProject))
                            .toList());
            for (String project :
                    page.issues().stream().map(KeyWalk::projectOf).distinct().toList()) {
                rest = rest.and(Jql.of("project != " + Jql.quote(project)));
            }
        }
    }

    /** Goes on from the last issue seen or, if that one is lost, from one further back. */
    private void finishProject(Jql project, List<FoundIssue> firstIssues) {
        List<FoundIssue> anchors = firstIssues;
        while (!anchors.isEmpty()) {
            Optional<Page> page = pageFrom(project, anchors.get(anchors.size() - 1));
            if (page.isEmpty()) {
                anchors = anchors.subList(0, anchors.size() / 2);
            } else if (page.get().complete()) {
                return;
            } else {
                anchors = page.get().issues().subList(1, page.get().issues().size());
            }
        }
        throw new BrokenReply("the issues of a page vanished before the next was read");
    }

    /**
     * The page that starts at an issue seen before, or empty if that issue is gone: Jira refuses the key of a deleted
     * issue, and finds nothing after one that moved.
     */
    private Optional<Page> pageFrom(Jql project, FoundIssue anchor) {
        try {
            Page page = read(project.and(Jql.of("key >= " + Jql.quote(anchor.key()))));
            boolean anchored = !page.issues().isEmpty() && page.issues().get(0).id() == anchor.id();
            return anchored ? Optional.of(page) : Optional.empty();
        } catch (Refusal anchorDeleted) {
            return Optional.empty();
        }
    }

    private Page read(Jql jql) {
        Page page = firstPage.apply(jql);
        pages.accept(page.issues());
        return page;
    }

    private static String projectOf(FoundIssue issue) {
        return issue.key().substring(0, issue.key().lastIndexOf('-'));
    }
}
