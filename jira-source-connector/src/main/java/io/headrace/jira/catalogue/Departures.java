package io.headrace.jira.catalogue;

import static java.util.Objects.requireNonNull;

import io.headrace.ingest.Jobs;
import io.headrace.ingest.parallel.Workers;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.Refusal;
import io.headrace.jira.jql.FilterRefused;
import io.headrace.jira.jql.IssueFilter;
import io.headrace.jira.jql.RunFilter;
import io.headrace.jira.search.DeletionEvidence;
import io.headrace.jira.search.IssueSearch;
import io.headrace.jira.sync.SyncSettings.DeleteMode;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes hints that issues were deleted or have left the filter, and removes the catalogue's rows of those for which
 * there is evidence. Whatever is in doubt is left to the next round.
 */
public final class Departures {
    private static final Logger LOG = LoggerFactory.getLogger(Departures.class);
    private static final Duration INTERVAL = Duration.ofSeconds(1);

    private final Jira jira;
    private final RunFilter filters;
    private final DeleteMode mode;
    private final DeletionEvidence evidence;
    private final List<IssueRows> streams = new CopyOnWriteArrayList<>();
    private final Set<Long> hints = ConcurrentHashMap.newKeySet();

    public Departures(Jira jira, RunFilter filters, Workers workers, DeleteMode mode) {
        this.jira = jira;
        this.filters = filters;
        this.mode = mode;
        this.evidence = new DeletionEvidence(new IssueSearch(jira), workers);
    }

    /** Notes issues that search has stopped showing within the filter, and returns at once. */
    public void hint(List<Long> issueIds) {
        if (!streams.isEmpty()) {
            hints.addAll(issueIds);
        }
    }

    void add(IssueRows stream) {
        streams.add(stream);
    }

    /** Call once all streams are added. */
    void register(Jobs jobs) {
        if (!streams.isEmpty()) {
            jobs.repeat("catalogue-departures", INTERVAL, this::followHints);
        }
    }

    private void followHints() {
        Map<Long, String> projects = new TreeMap<>();
        for (Long issue : List.copyOf(hints)) {
            hints.remove(issue);
            streams.forEach(stream -> stream.projectOf(issue).ifPresent(project -> projects.put(issue, project)));
        }
        try {
            if (!projects.isEmpty()) {
                remove(projects);
            }
        } catch (Refusal | BrokenReply | FilterRefused unanswered) {
            LOG.info("Jira did not say what became of {} issues, so their boards wait for a round", projects.size());
        }
    }

    private void remove(Map<Long, String> projects) {
        IssueFilter filter = filters.latest();
        DeletionEvidence.Suspects suspects = evidence.examine(
                List.copyOf(projects.keySet()),
                filter,
                mode == DeleteMode.MIRROR && streams.stream().anyMatch(IssueRows::followsFilter));
        // A project may go or return while its issues are opened, so it is asked for before and after.
        List<Long> refused = evidence.open(inVisibleProjects(suspects.unsearchable(), projects, filter))
                .gone();
        Set<Long> gone = Set.copyOf(inVisibleProjects(refused, projects, filter));
        Set<Long> filtered = suspects.filtered().keySet();
        if (gone.isEmpty() && filtered.isEmpty()) {
            return;
        }
        if (!filtered.isEmpty()) {
            filter.requireStillValid();
        }
        jira.verifySignIn();
        for (IssueRows stream : streams) {
            stream.removeGone(gone);
            if (stream.followsFilter()) {
                stream.removeFiltered(filtered);
            }
        }
    }

    private static List<Long> inVisibleProjects(List<Long> issues, Map<Long, String> projects, IssueFilter filter) {
        Map<String, Boolean> visible = new HashMap<>();
        return issues.stream()
                .filter(issue -> visible.computeIfAbsent(requireNonNull(projects.get(issue)), filter::isProjectVisible))
                .toList();
    }
}
