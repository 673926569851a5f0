package io.headrace.jira.search;

import io.headrace.jira.issue.Needs;
import io.headrace.jira.issue.Needs.Extra;
import java.util.ArrayList;
import java.util.List;

/** How much of each issue a request asks for. */
public record Selection(List<String> fields, List<String> expand) {
    public static final Selection IDS = new Selection(List.of("id"), List.of());
    public static final Selection DATES = new Selection(List.of("created", "updated"), List.of());

    public static Selection of(Needs needs) {
        List<String> expand = new ArrayList<>();
        if (needs.has(Extra.RENDERED_FIELDS)) {
            expand.add("renderedFields");
        }
        if (needs.has(Extra.CHANGELOG)) {
            expand.add("changelog");
        }
        if (needs.has(Extra.TRANSITIONS)) {
            expand.add("transitions");
        }
        return new Selection(needs.requestFields(), List.copyOf(expand));
    }
}
