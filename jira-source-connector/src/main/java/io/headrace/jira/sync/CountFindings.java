package io.headrace.jira.sync;

import io.headrace.jira.count.CountWatch;
import io.headrace.jira.count.IdSet;
import io.headrace.jira.jql.IssueFilter;
import io.headrace.mirror.ledger.Entry;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Acts on the issues that counting found to have gone or come, each task for its own.
 *
 * @param reader with a lane of its own, so that a load does not hold it up
 * @param urgent confirms a few issues
 * @param unhurried confirms many
 * @param onMissing hears of the missing issues of all tasks
 */
record CountFindings(IssueReader reader, Deletions urgent, Deletions unhurried, Consumer<List<Long>> onMissing)
        implements CountWatch.Listener {
    @Override
    public Set<Long> missing(List<Long> ids, long remaining, IssueFilter filter) {
        onMissing.accept(ids);
        return (ids.size() > CountWatch.FEW ? unhurried : urgent).followSome(own(ids), remaining + ids.size(), filter);
    }

    @Override
    public void vanished(IdSet remaining, IssueFilter filter) {
        unhurried.follow(remaining, filter, false);
    }

    @Override
    public void appeared(List<Long> ids, IssueFilter filter) {
        IssueWriter writer = reader.writer();
        List<Long> own = own(ids);
        writer.amend(
                own.stream()
                        .filter(id -> writer.entry(id)
                                .filter(entry -> !entry.found().equals(entry))
                                .isPresent())
                        .toList(),
                Entry::found);
        new Sweep(reader, filter)
                .read(own.stream()
                        .filter(id -> writer.entry(id)
                                .filter(entry ->
                                        entry.isKnown() || writer.mirror().isSettled(entry))
                                .isEmpty())
                        .toList());
    }

    private List<Long> own(List<Long> ids) {
        return ids.stream().filter(reader.scope().share()::owns).toList();
    }
}
