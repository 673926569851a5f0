package io.headrace.simulator.jira;

import io.headrace.simulator.jira.jql.Condition;
import io.headrace.simulator.jira.jql.JqlDates;
import io.headrace.simulator.jira.jql.JqlException;
import io.headrace.simulator.jira.jql.JqlParser;
import io.headrace.simulator.jira.jql.Operand;
import io.headrace.simulator.jira.jql.Operator;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns JQL into a plan. As in Jira, a negated clause does not match an issue whose field is empty. */
final class JqlCompiler {

    private final SiteState site;
    private final SearchPlan plan;
    private final JqlFields fields;
    private final Set<Long> openFilters = new HashSet<>();

    private JqlCompiler(SiteState site, SearchPlan plan, boolean seesProjects) {
        this.site = site;
        this.plan = plan;
        this.fields = new JqlFields(site, seesProjects);
    }

    static SearchPlan compile(SiteState site, String jql, boolean seesProjects) {
        SearchPlan plan = new SearchPlan(jql, JqlParser.parse(jql));
        plan.matches = new JqlCompiler(site, plan, seesProjects).condition(plan.query.where(), false, true);
        if (!seesProjects) {
            plan.ids = Set.of();
        }
        return plan;
    }

    /** A condition is binding when every match of the whole query must meet it. */
    private Predicate<Issue> condition(Condition condition, boolean negated, boolean binding) {
        if (condition instanceof Condition.Not not) {
            return condition(not.negated(), !negated, binding);
        }
        if (condition instanceof Condition.Clause clause) {
            return clause(
                    negated
                            ? new Condition.Clause(
                                    clause.field(), clause.operator().negate(), clause.operands())
                            : clause,
                    binding);
        }
        List<Condition> parts =
                condition instanceof Condition.And and ? and.parts() : ((Condition.Or) condition).parts();
        boolean all = (condition instanceof Condition.And) != negated;
        return parts.stream()
                .map(part -> condition(part, negated, binding && all))
                .reduce((first, second) -> all ? first.and(second) : first.or(second))
                .orElse(issue -> all);
    }

    private Predicate<Issue> clause(Condition.Clause clause, boolean binding) {
        return switch (clause.field()) {
            case "id", "key", "issue", "issuekey" ->
                clause.operator().isEquality() ? issues(clause, binding) : issueRange(clause);
            case "created", "createddate" -> date(clause, issue -> issue.created, binding);
            case "updated", "updateddate" -> date(clause, issue -> issue.updated, binding);
            case "resolved", "resolutiondate" -> date(clause, issue -> issue.resolved, false);
            case "due", "duedate" -> {
                plan.needsDetails = true;
                yield date(
                        clause,
                        issue -> issue.due == null
                                ? 0
                                : issue.due
                                        .atStartOfDay(site.profileZone)
                                        .toInstant()
                                        .toEpochMilli(),
                        false);
            }
            case "summary" -> text(clause, issue -> issue.summary);
            case "description" -> text(clause, issue -> Objects.toString(issue.description, ""));
            case "comment" -> text(clause, JqlCompiler::comments);
            case "text" ->
                text(
                        clause,
                        issue -> issue.summary + " " + Objects.toString(issue.description, "") + " " + comments(issue));
            case "filter", "request", "savedfilter", "searchrequest" -> filters(clause, binding);
            default -> membership(clause);
        };
    }

    private Predicate<Issue> membership(Condition.Clause clause) {
        JqlFields.Field field = fields.find(clause.field());
        if (field == null) {
            plan.problems.add(
                    "Field '" + clause.field() + "' does not exist or you do not have permission to view it.");
            return issue -> false;
        }
        require(clause, clause.operator().isEquality());
        plan.needsDetails |= field.needsDetails();
        Set<Object> wanted = new HashSet<>();
        for (Operand operand : Issue.without(clause.operands(), operand -> meansEmpty(clause, operand))) {
            List<?> meanings = field.meanings().apply(operand);
            if (meanings.isEmpty() && operand.form() != Operand.Form.FUNCTION) {
                plan.problems.add(
                        "The value '" + operand.text() + "' does not exist for the field '" + clause.field() + "'.");
            }
            wanted.addAll(meanings);
        }
        boolean positive = clause.operator() == Operator.EQUALS;
        boolean orEmpty = clause.operands().stream().anyMatch(operand -> meansEmpty(clause, operand));
        return issue -> {
            Collection<?> values = field.values().apply(issue);
            return values.isEmpty() ? positive && orEmpty : Collections.disjoint(wanted, values) != positive;
        };
    }

    private Predicate<Issue> issues(Condition.Clause clause, boolean binding) {
        Set<Long> ids = new HashSet<>();
        for (Operand operand : clause.operands()) {
            Issue issue = existing(clause, operand);
            // The index may still hold an issue that the primary store has lost.
            ids.add(operand.isNumber() ? Long.parseLong(operand.text()) : issue == null ? 0 : issue.id);
        }
        boolean positive = clause.operator() == Operator.EQUALS;
        if (binding && positive) {
            plan.ids = ids;
        }
        return issue -> ids.contains(issue.id) == positive;
    }

    private Predicate<Issue> issueRange(Condition.Clause clause) {
        require(clause, !clause.operator().isTextSearch());
        Operand operand = clause.operands().get(0);
        if (site.cloud && operand.isNumber() && !site.has(Quirk.CLOUD_ID_COMPARISON_IS_PROJECT_SCOPED)) {
            long bound = Long.parseLong(operand.text());
            return issue -> clause.operator().accepts(Long.compare(issue.id, bound));
        }
        Issue anchor = existing(clause, operand);
        if (anchor == null || !site.issues.mayBrowse(anchor)) {
            return issue -> false;
        }
        return issue ->
                issue.project == anchor.project && clause.operator().accepts(Long.compare(issue.number, anchor.number));
    }

    private @Nullable Issue existing(Condition.Clause clause, Operand operand) {
        plan.repeatable = false;
        Issue issue = site.issues.outline(
                operand.isNumber() ? Long.parseLong(operand.text()) : site.issues.resolveKey(operand.text()));
        if (issue == null) {
            plan.problems.add((operand.isNumber() ? "A value with ID '" : "An issue with key '") + operand.text()
                    + "' does not exist for the field '" + clause.field() + "'.");
        }
        return issue;
    }

    private Predicate<Issue> date(Condition.Clause clause, ToLongFunction<Issue> value, boolean binding) {
        Operator operator = clause.operator();
        Operand operand = clause.operands().get(0);
        require(clause, !operator.isTextSearch() && clause.operands().size() == 1);
        if (operand.form() == Operand.Form.EMPTY) {
            return issue -> (value.applyAsLong(issue) == 0) == (operator == Operator.EQUALS);
        }
        plan.repeatable &= !JqlDates.isRelative(operand);
        long millis = new JqlDates(site.clock.instant(), site.profileZone, site.has(Quirk.SPRING_GAP_IS_REFUSED))
                .epochMillis(operand);
        if (binding && !operator.accepts(-1)) {
            plan.activeFrom = Math.max(plan.activeFrom, millis - 1000);
        }
        if (binding && !operator.accepts(1)) {
            plan.createdUntil = Math.min(plan.createdUntil, millis + 1000);
        }
        long precision = site.indexPrecision();
        return issue -> value.applyAsLong(issue) != 0
                && operator.accepts(Long.compare(value.applyAsLong(issue) / precision, millis / precision));
    }

    private Predicate<Issue> text(Condition.Clause clause, Function<Issue, String> value) {
        Operand operand = clause.operands().get(0);
        plan.needsDetails = true;
        if (operand.form() == Operand.Form.EMPTY) {
            return issue -> value.apply(issue).isEmpty() == clause.operator().accepts(0);
        }
        require(clause, clause.operator().isTextSearch());
        List<String> words = List.of(operand.text().toLowerCase(Locale.ROOT).split("[\\s\"*]+", -1));
        return issue -> words.stream().allMatch(value.apply(issue).toLowerCase(Locale.ROOT)::contains)
                == clause.operator().accepts(0);
    }

    private Predicate<Issue> filters(Condition.Clause clause, boolean binding) {
        require(clause, clause.operator().isEquality());
        Predicate<Issue> any = issue -> false;
        for (Operand operand : clause.operands()) {
            any = any.or(filter(
                    operand,
                    binding
                            && clause.operator() == Operator.EQUALS
                            && clause.operands().size() == 1));
        }
        return clause.operator() == Operator.EQUALS ? any : any.negate();
    }

    private Predicate<Issue> filter(Operand operand, boolean binding) {
        Item filter = site.catalogue.list(Kind.FILTERS).stream()
                .filter(item ->
                        item.idText().equals(operand.text()) || item.label().equalsIgnoreCase(operand.text()))
                .findFirst()
                .orElse(null);
        if (filter == null) {
            plan.problems.add("A value with ID '" + operand.text() + "' does not exist for the field 'filter'.");
            return issue -> false;
        }
        if (!openFilters.add(filter.id())) {
            throw new JqlException("Field 'filter' with value '" + operand.text() + "' causes a cyclical reference.");
        }
        Predicate<Issue> matches = condition(JqlParser.parse(filter.text("jql")).where(), false, binding);
        openFilters.remove(filter.id());
        return matches;
    }

    private static boolean meansEmpty(Condition.Clause clause, Operand operand) {
        return operand.form() == Operand.Form.EMPTY
                || (clause.field().equals("resolution") && operand.text().equalsIgnoreCase("unresolved"));
    }

    private static String comments(Issue issue) {
        return issue.visibleComments().stream().map(Comment::body).collect(Collectors.joining(" "));
    }

    private static void require(Condition.Clause clause, boolean supported) {
        if (!supported) {
            throw new JqlException("The operator is not supported by the '" + clause.field() + "' field.");
        }
    }
}
