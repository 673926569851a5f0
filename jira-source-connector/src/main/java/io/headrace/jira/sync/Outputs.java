package io.headrace.jira.sync;

import io.headrace.jira.issue.Families;
import io.headrace.jira.ledger.Sent.Rules;
import io.headrace.jira.stream.StreamRecords;
import io.headrace.jira.stream.StreamSelection;
import io.headrace.jira.sync.SyncSettings.DeleteMode;
import io.headrace.jira.table.RowStream;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The streams that issues own, and what each is to be sent. */
public final class Outputs {
    private final Families families;
    private final StreamRecords records;
    private final Map<String, Rules> enabled = new LinkedHashMap<>();
    private final Map<String, Rules> spills = new HashMap<>();

    public Outputs(Families families, StreamSelection selection, StreamRecords records, SyncSettings settings) {
        this.families = families;
        this.records = records;
        families.streams().forEach((name, stream) -> {
            boolean selected = selection.contains(name);
            boolean updates = selection.tracksUpdates(selected ? name : Families.ISSUES, settings.trackUpdates());
            Rules rules =
                    new Rules(stream.shape(), updates, updates && settings.deleteMode() != DeleteMode.NONE, false);
            if (selected) {
                enabled.put(name, rules);
            } else if (Families.spillStreams().contains(name) && selection.contains(Families.ISSUES)) {
                spills.put(name, rules);
            }
        });
    }

    /** The enabled streams. */
    public Set<String> names() {
        return Set.copyOf(enabled.keySet());
    }

    Families families() {
        return families;
    }

    StreamRecords records() {
        return records;
    }

    RowStream stream(String name) {
        return Objects.requireNonNull(families.streams().get(name));
    }

    /** The rules of each stream that an issue has a say in, which for a spilled one includes streams not enabled. */
    Map<String, Rules> rules(boolean spilled) {
        if (!spilled) {
            return enabled;
        }
        Map<String, Rules> all = new LinkedHashMap<>(enabled);
        all.putAll(spills);
        return all;
    }

    Map<String, Integer> stamps() {
        Map<String, Integer> stamps = new HashMap<>();
        enabled.forEach(
                (name, rules) -> stamps.put(name, Objects.hash(rules.shape(), rules.updates(), rules.tombstones())));
        return stamps;
    }

    boolean sendsTombstones() {
        return enabled.values().stream().anyMatch(Rules::tombstones);
    }

    /** False if no edit of an issue that was sent can lead to a record. */
    boolean followsEdits() {
        return enabled.entrySet().stream()
                .anyMatch(stream ->
                        stream.getValue().updates() || !stream.getKey().equals(Families.ISSUES));
    }
}
