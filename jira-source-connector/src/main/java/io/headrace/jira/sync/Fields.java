package io.headrace.jira.sync;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.JiraRequest;
import io.headrace.jira.client.Purpose;
import io.headrace.jira.issue.Families;
import io.headrace.jira.issue.FieldCatalog;
import io.headrace.jira.issue.Needs;
import io.headrace.jira.search.FoundIssue;
import io.headrace.jira.search.Selection;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;

/** The site's fields, and what to request of them. Read again when old, or when an issue has an unlisted field. */
final class Fields {
    private static final int POLLS_OF_SHELF_LIFE = 4;

    private final Jira jira;
    private final Families families;
    private final InstantSource clock;
    private final Duration shelfLife;
    /** Cloud leaves some fields out of the list for good. */
    private final Set<String> lookedFor = new HashSet<>();

    private FieldCatalog catalog = FieldCatalog.EMPTY;
    private Needs needs = Needs.NOTHING;
    private Selection selection = Selection.IDS;
    private Instant expiry = Instant.MIN;

    Fields(Jira jira, Families families, Duration pollInterval, InstantSource clock) {
        this.clock = clock;
        this.families = families;
        this.jira = jira;
        this.shelfLife = pollInterval.multipliedBy(POLLS_OF_SHELF_LIFE);
    }

    synchronized Needs needs() {
        current();
        return needs;
    }

    synchronized Selection selection() {
        current();
        return selection;
    }

    private synchronized FieldCatalog current() {
        if (clock.instant().isAfter(expiry)) {
            JsonNode listed = jira.call(
                    JiraRequest.get("/rest/api/2/field").essential(), reply -> BrokenReply.requireArray(reply, ""));
            catalog = FieldCatalog.of(listed);
            families.logChoice(catalog);
            needs = families.needs(catalog);
            selection = Selection.of(needs);
            Duration paidOff = jira.budget().timeFor(Purpose.FIELDS, jira.site().metered() ? listed.size() : 0);
            expiry = clock.instant().plus(Pace.longest(shelfLife, paidOff));
        }
        return catalog;
    }

    /** Gives the list to render with, for issues that have already been fetched. At most one of them costs a request. */
    Function<FoundIssue, FieldCatalog> covering() {
        FieldCatalog beforehand = current();
        return issue -> {
            FieldCatalog known = current();
            Set<String> unknown = known.unknownFields(issue.json());
            return unknown.isEmpty() ? known : lookFor(unknown, beforehand);
        };
    }

    private synchronized FieldCatalog lookFor(Set<String> unknown, FieldCatalog beforehand) {
        if (lookedFor.addAll(unknown) && catalog.equals(beforehand)) {
            expiry = Instant.MIN;
        }
        return current();
    }
}
