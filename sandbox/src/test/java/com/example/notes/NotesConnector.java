package com.example.notes;

import io.headrace.ingest.Jobs;
import io.headrace.ingest.connect.JobConnector;
import io.headrace.ingest.connect.JobTask;
import io.headrace.ingest.settings.SettingGroup;
import io.headrace.ingest.settings.Syntax;
import io.headrace.mirror.DeletionGuard;
import io.headrace.mirror.KeyedStream;
import io.headrace.mirror.Mirror;
import io.headrace.mirror.MirrorWriter;
import io.headrace.mirror.Operation;
import io.headrace.mirror.Output;
import io.headrace.mirror.TableRead;
import io.headrace.mirror.ledger.Entry;
import io.headrace.mirror.ledger.EntryId;
import io.headrace.mirror.ledger.HashedBuckets;
import io.headrace.mirror.row.Fingerprint;
import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;

public final class NotesConnector extends JobConnector {
    static final Schema KEY =
            SchemaBuilder.struct().field("name", Schema.STRING_SCHEMA).build();
    static final Schema VALUE =
            SchemaBuilder.struct().field("text", Schema.STRING_SCHEMA).build();

    @Override
    public ConfigDef config() {
        return SettingGroup.in(super.config(), "Notes")
                .required("folder", Syntax.TEXT, "Folder", "Holds small text files.")
                .optional(DeletionGuard.RELEASE_UNTIL, Syntax.START_INSTANT, "Release", "Lets held tombstones go.")
                .definition();
    }

    @Override
    public Class<NotesTask> taskClass() {
        return NotesTask.class;
    }

    /** A change of the shape sends every row again. */
    record Notes(String name, int shape) implements KeyedStream {
        @Override
        public Struct key(long ownerId, RowKey key) {
            return new Struct(KEY).put("name", key.parts().get(0));
        }
    }

    public static final class NotesTask extends JobTask {
        @Override
        protected void setUp(Jobs jobs) {
            Path folder = Path.of(jobs.settings().get("folder"));
            Optional<Instant> release = Optional.ofNullable(jobs.settings().get(DeletionGuard.RELEASE_UNTIL))
                    .filter(time -> !time.isBlank())
                    .map(time -> Syntax.START_INSTANT.parse(DeletionGuard.RELEASE_UNTIL, time));
            DeletionGuard guard = new DeletionGuard(jobs.context(), release);
            Output output = Output.of(new Notes("notes", Fingerprint.of(VALUE)), jobs.topic("notes"));
            HashedBuckets layout = HashedBuckets.undivided(output.name(), jobs.taskIndex(), jobs.taskCount());
            MirrorWriter writer = Mirror.register(jobs).writer(layout, List.of(output), Map.of());

            jobs.repeat("notes", Duration.ofSeconds(5), () -> {
                TableRead table = new TableRead(writer, layout, output);
                list(folder, table);
                // A listing can miss a file that is being replaced, so each absence is confirmed.
                List<Entry> missing = table.finish(parent -> true, 0).stream()
                        .filter(entry -> Files.notExists(folder.resolve(nameOf(entry))))
                        .toList();
                List<EntryId> gone = guard.pass(writer, missing, table.rowsBefore(), () -> DeletionGuard.Others.NONE);
                writer.remove(gone, Operation.GONE, id -> true);
                guard.report(output.name(), missing.size() - gone.size());
            });
        }
    }

    /** Shows every file to the mirror, which sends those that are new or changed. */
    static void list(Path folder, TableRead table) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                try {
                    Struct value = new Struct(VALUE).put("text", Files.readString(file));
                    Row row = Row.of(RowKey.of(file.getFileName().toString()), value);
                    table.see(row, TableRead.NO_PARENT, Operation.CREATE);
                } catch (NoSuchFileException ignored) {
                    // It was deleted after the listing, and counts as missing.
                }
            }
        }
    }

    static String nameOf(Entry entry) {
        return (String) entry.id().key().parts().get(0);
    }
}
