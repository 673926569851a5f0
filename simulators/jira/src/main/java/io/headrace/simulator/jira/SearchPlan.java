package io.headrace.simulator.jira;

import io.headrace.simulator.jira.jql.JqlParser;
import io.headrace.simulator.jira.jql.Query;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A query resolved against one state of the site, with what is known about where its matches can be. */
final class SearchPlan {
    String jql;
    final Query query;

    /** What validation would complain of. The clauses at fault match nothing. */
    final List<String> problems = new ArrayList<>();

    /** Issues that the caller wants fresh, whatever the index says. */
    final Set<Long> reconciled = new HashSet<>();

    List<Query.Sort> orderBy;
    Predicate<Issue> matches = issue -> false;

    /** The only issues that can match, if the query names them. */
    @Nullable
    Set<Long> ids;

    long activeFrom = Long.MIN_VALUE;
    long createdUntil = Long.MAX_VALUE;
    boolean needsDetails;

    /** Whether it asks Cloud's count, which trails the index. */
    boolean counting;

    /** Whether the same text matches the same generated issues for as long as the catalogue stays the same. */
    boolean repeatable = true;

    SearchPlan(String jql, Query query) {
        this.jql = jql;
        this.query = query;
        this.orderBy = query.orderBy();
    }

    /** Keeps only what a board's or sprint's own plan matches too; its order is by rank. */
    SearchPlan within(SearchPlan scope) {
        jql = scope.jql + "\n" + jql;
        matches = scope.matches.and(matches);
        problems.addAll(scope.problems);
        needsDetails |= scope.needsDetails;
        repeatable &= scope.repeatable;
        return orderBy.isEmpty() ? unordered() : this;
    }

    /** Takes the order that is cheapest to produce. */
    SearchPlan unordered() {
        orderBy = List.of(new Query.Sort("rank", false));
        return this;
    }

    long indexTime(long id, long now) {
        return reconciled.contains(id) ? Long.MAX_VALUE : now;
    }

    static SearchPlan nothing(String jql) {
        SearchPlan plan = new SearchPlan(jql, JqlParser.parse(""));
        plan.ids = Set.of();
        return plan;
    }
}
