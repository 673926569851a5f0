package io.headrace.mirror;

import static io.headrace.mirror.NameStream.row;
import static io.headrace.mirror.Owners.NOTES;
import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.ingest.IngestionRecord;
import io.headrace.ingest.metrics.Metric;
import io.headrace.mirror.ledger.EntryId;
import io.headrace.mirror.ledger.Resend;
import io.headrace.mirror.ledger.Stamp;
import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import io.headrace.testkit.DeliveryMode;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A record has the same headers, and counts the same, whether or not it had to wait. */
class OperationsTest {
    private static final Map<String, String> SNAPSHOT =
            Map.of("site", "here", "owner", "1", "headrace.op", "snapshot", "headrace.snapshot", "true");

    @ParameterizedTest
    @EnumSource
    void aNewRowIsCreatedAndThenUpdated(DeliveryMode mode) {
        Owners owners = started(mode);

        assertThat(write(owners, row("a", "x")).headers())
                .isEqualTo(Map.of("site", "here", "owner", "1", "headrace.op", "create", "headrace.created", "true"));
        assertThat(write(owners, row("a", "y")).headers())
                .isEqualTo(Map.of("site", "here", "owner", "1", "headrace.op", "update"));
        assertThat(count(owners, MirrorMetrics.INSERTS_TOTAL)).isEqualTo(1);
        assertThat(count(owners, MirrorMetrics.UPDATES_TOTAL)).isEqualTo(1);
        assertThat(owners.worker.tasks().get(0).metrics().value(MirrorMetrics.WAITING_BYTES))
                .isZero();
    }

    @ParameterizedTest
    @EnumSource
    void aLoadAndAResendAreSnapshots(DeliveryMode mode) {
        Owners owners = started(mode);
        RowGroup old = Owners.group(1, Operation.SNAPSHOT, Map.of(NOTES, List.of(row("a", "x"))));

        assertThat(only(owners, () -> owners.writer(0).write(List.of(old), false, id -> true))
                        .headers())
                .isEqualTo(SNAPSHOT);
        assertThat(count(owners, MirrorMetrics.INSERTS_TOTAL)).isEqualTo(1);

        owners.resends.put(Stamp.SETTING, new Resend("again", Instant.MIN, Instant.MAX));
        owners.start(1);

        assertThat(write(owners, row("a", "x")).headers()).isEqualTo(SNAPSHOT);
        assertThat(count(owners, MirrorMetrics.UPDATES_TOTAL)).isEqualTo(1);
    }

    @ParameterizedTest
    @EnumSource
    void aTombstoneGivesItsReason(DeliveryMode mode) {
        Map.of(Operation.GONE, "gone", Operation.FILTERED, "filtered").forEach((reason, header) -> {
            Owners owners = started(mode);
            write(owners, row("a", "x"));

            IngestionRecord tombstone =
                    only(owners, () -> owners.writer(0).remove(List.of(EntryId.of(1)), reason, id -> true));

            assertThat(tombstone.key()).hasToString("Struct{id=a}");
            assertThat(tombstone.value()).isNull();
            assertThat(tombstone.headers())
                    .isEqualTo(Map.of("site", "here", "headrace.op", "delete", "headrace.delete.reason", header));
            assertThat(count(owners, MirrorMetrics.DELETES_TOTAL)).isEqualTo(1);
        });
    }

    @ParameterizedTest
    @EnumSource
    void aChangeOfSchemaCountsOnce(DeliveryMode mode) {
        Owners owners = started(mode);
        Schema narrow =
                SchemaBuilder.struct().field("name", Schema.STRING_SCHEMA).build();

        write(owners, row("a", "x"));
        write(owners, Row.of(RowKey.of("a"), new Struct(narrow).put("name", "y")));
        write(owners, Row.of(RowKey.of("a"), new Struct(narrow).put("name", "z")));

        assertThat(count(owners, MirrorMetrics.SCHEMA_CHANGES_TOTAL)).isEqualTo(1);
    }

    private static Owners started(DeliveryMode mode) {
        Owners owners = new Owners(mode);
        owners.start(1);
        return owners;
    }

    private static IngestionRecord write(Owners owners, Row row) {
        return only(owners, () -> owners.write(1, List.of(row)));
    }

    private static IngestionRecord only(Owners owners, Runnable action) {
        List<IngestionRecord> sent = owners.worker.sentBy(() -> {
            action.run();
            owners.drain();
        });
        assertThat(sent).hasSize(1);
        return sent.get(0);
    }

    private static double count(Owners owners, Metric metric) {
        return owners.worker.tasks().get(0).metrics().value(metric, NOTES.name());
    }
}
