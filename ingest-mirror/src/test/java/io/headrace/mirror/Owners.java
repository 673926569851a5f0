package io.headrace.mirror;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.headrace.ingest.IngestionRecord;
import io.headrace.mirror.ledger.EntryId;
import io.headrace.mirror.ledger.IdPages;
import io.headrace.mirror.ledger.Resend;
import io.headrace.mirror.ledger.Version;
import io.headrace.mirror.row.Row;
import io.headrace.testkit.DeliveryMode;
import io.headrace.testkit.SteppedWorker;
import io.headrace.testkit.WorkerClock;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.connect.data.Struct;

/** A worker whose tasks mirror objects with numeric ids, which own rows in two streams. */
final class Owners {
    static final Output NOTES = NameStream.output("notes");
    static final Output TAGS = NameStream.output("tags");

    final SteppedWorker worker;
    final Map<String, Resend> resends = new HashMap<>();
    private final Map<Integer, MirrorWriter> writers = new HashMap<>();

    Owners(DeliveryMode mode) {
        Map<Integer, MirrorWriter> made = writers;
        Map<String, Resend> asked = resends;
        worker = new SteppedWorker(mode, WorkerClock.at(Instant.EPOCH), Map.of(), jobs -> {
            Mirror mirror = Mirror.register(
                    jobs,
                    Map.of("site", "here"),
                    (output, key, row, headers) -> IngestionRecord.of(output.topic(), key, row.value(), row.bytes()));
            IdPages share = new IdPages(jobs.taskIndex(), jobs.taskCount());
            made.put(jobs.taskIndex(), mirror.writer(share, List.of(NOTES, TAGS), Map.copyOf(asked)));
        });
    }

    void start(int tasks) {
        worker.start(tasks).forEach(task -> task.step("mirror"));
    }

    MirrorWriter writer(int task) {
        return requireNonNull(writers.get(task));
    }

    static RowGroup group(long id, Operation ifNew, Map<Output, List<Row>> rows) {
        return new RowGroup(
                EntryId.of(id), Version.UNKNOWN, Set.of(), rows, (output, row) -> ifNew, Map.of("owner", "" + id));
    }

    /** Gives the first task all of an object's notes. */
    void write(long id, List<Row> notes) {
        writer(0).write(List.of(group(id, Operation.CREATE, Map.of(NOTES, notes))), false, any -> true);
    }

    void drain() {
        worker.tasks().forEach(task -> task.drain("mirror"));
    }

    /** The names that compaction leaves in a topic, by id. */
    Map<String, String> names(Output output) {
        return worker.broker().compacted(output.topic()).values().stream()
                .map(record -> (Struct) requireNonNull(record.value()))
                .collect(toMap(value -> value.getString("id"), value -> value.getString("name")));
    }
}
