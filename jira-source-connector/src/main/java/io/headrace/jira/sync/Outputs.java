package io.headrace.jira.sync;

import static java.util.stream.Collectors.toSet;

import io.headrace.jira.event.EventOutput;
import io.headrace.jira.event.IssueEvents;
import io.headrace.jira.issue.Families;
import io.headrace.jira.issue.OwnedStream;
import io.headrace.jira.stream.StreamSelection;
import io.headrace.jira.sync.SyncSettings.DeleteMode;
import io.headrace.jira.table.RowStream;
import io.headrace.mirror.Output;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The streams that issues own, and what each is to be sent. */
public final class Outputs {
    private final Map<RowStream, Output> byStream = new LinkedHashMap<>();
    private final List<OwnedStream> mentioned = new ArrayList<>();
    private final List<Output> single = new ArrayList<>();
    private final boolean withholds;
    private final Optional<EventOutput> events;

    public Outputs(Families families, StreamSelection selection, SyncSettings settings, boolean withholds) {
        this.withholds = withholds;
        families.streams().forEach((name, stream) -> {
            boolean selected = selection.contains(name);
            boolean updates = !stream.isMentioned()
                    && !stream.appends()
                    && selection.tracksUpdates(selected ? name : Families.ISSUES, settings.trackUpdates());
            Output output = new Output(
                    stream,
                    selection.topics().of(name),
                    updates,
                    updates && settings.deleteMode() != DeleteMode.NONE,
                    selected,
                    selection.format().shape());
            if (selected || (Families.spillStreams().contains(name) && selection.contains(Families.ISSUES))) {
                byStream.put(stream, output);
            }
            if (selected && stream.isMentioned()) {
                mentioned.add(stream);
            } else if (selected && stream.isOnePerIssue()) {
                single.add(output);
            }
        });
        events = selected()
                .filter(output -> output.stream() instanceof IssueEvents)
                .findAny()
                .map(output -> new EventOutput((IssueEvents) output.stream(), output));
    }

    /** The selected streams. */
    public Set<String> names() {
        return selected().map(Output::name).collect(toSet());
    }

    /** Also those that only take what spills from an issue. */
    Map<RowStream, Output> byStream() {
        return byStream;
    }

    /** The streams whose rows another writer sends. */
    List<OwnedStream> mentioned() {
        return mentioned;
    }

    /** The outputs with one row for each issue. */
    List<Output> single() {
        return single;
    }

    boolean withholds() {
        return withholds;
    }

    Optional<EventOutput> events() {
        return events;
    }

    /** Whether a deletion leads to any record: a tombstone, or an event. */
    boolean followsDeletions() {
        return events.isPresent() || selected().anyMatch(Output::tombstones);
    }

    /** Whether a row that becomes restricted would stay in some topic, were it not for privacy. */
    boolean keepsRows() {
        return selected()
                .anyMatch(output -> !output.tombstones() && mentioned.stream().noneMatch(output.stream()::equals));
    }

    /** False if no edit of an issue that was sent can lead to a record. */
    boolean followsEdits() {
        return withholds
                || selected()
                        .anyMatch(output -> output.updates() || !output.name().equals(Families.ISSUES));
    }

    private Stream<Output> selected() {
        return byStream.values().stream().filter(Output::selected);
    }
}
