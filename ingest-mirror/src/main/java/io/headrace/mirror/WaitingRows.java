package io.headrace.mirror;

import static java.util.Objects.requireNonNull;

import io.headrace.mirror.codec.Packer;
import io.headrace.mirror.codec.RowKeyCodec;
import io.headrace.mirror.codec.Unpacker;
import io.headrace.mirror.codec.ValueCodec;
import io.headrace.mirror.ledger.Change;
import io.headrace.mirror.ledger.EntryId;
import io.headrace.mirror.ledger.Stamp;
import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.IntStream;
import java.util.zip.Deflater;
import java.util.zip.DeflaterInputStream;
import java.util.zip.InflaterInputStream;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/**
 * The records of one writer that wait for a checkpoint. They are packed and compressed, since a load can have a
 * minute's worth of them. The writer's lock guards all but {@link #find}.
 */
final class WaitingRows {
    private static final int COMPRESS_ABOVE_BYTES = 512;
    private static final int OVERHEAD_BYTES = 320;
    private static final List<Operation> OPERATIONS = List.of(Operation.values());

    private final List<Output> outputs;
    private final Checkpoints checkpoints;
    private final NavigableMap<EntryId, Packed> entries = new ConcurrentSkipListMap<>();
    private final List<Schema> schemas = new ArrayList<>();

    /** @param checkpoint the first that any of the records waits for */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared or changed.
    record Packed(
            long checkpoint,
            boolean onlyTombstones,
            Stamp stamp,
            Map<String, String> headers,
            byte[] bytes,
            boolean compressed) {}

    WaitingRows(List<Output> outputs, Checkpoints checkpoints) {
        this.outputs = outputs;
        this.checkpoints = checkpoints;
    }

    Optional<Packed> find(EntryId id) {
        return Optional.ofNullable(entries.get(id));
    }

    /** In order. */
    List<EntryId> due(long stored) {
        return entries.entrySet().stream()
                .filter(entry -> entry.getValue().checkpoint <= stored)
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Replaces all that waits of an entry. */
    void put(EntryId id, List<Send> sends, Stamp stamp, Map<String, String> headers) {
        Packed next = sends.isEmpty() ? null : pack(sends, stamp, headers);
        Packed old = next == null ? entries.remove(id) : entries.put(id, next);
        checkpoints.hold(sizeOf(next) - sizeOf(old));
        if (entries.isEmpty()) {
            schemas.clear();
        }
    }

    private static long sizeOf(@Nullable Packed packed) {
        return packed == null ? 0 : OVERHEAD_BYTES + packed.bytes.length;
    }

    private Packed pack(List<Send> sends, Stamp stamp, Map<String, String> headers) {
        Packer packer = new Packer();
        packer.unsigned(sends.size());
        sends.forEach(send -> pack(send, packer));
        long first = sends.stream().mapToLong(Send::checkpoint).min().orElseThrow();
        byte[] plain = packer.toBytes();
        boolean compressed = plain.length > COMPRESS_ABOVE_BYTES;
        return new Packed(
                first,
                sends.stream().allMatch(send -> send.change().row() == null),
                stamp,
                headers,
                compressed ? deflate(plain) : plain,
                compressed);
    }

    private void pack(Send send, Packer packer) {
        packer.unsigned(outputs.indexOf(send.output()));
        packer.unsigned(OPERATIONS.indexOf(send.operation()));
        packer.unsigned(send.checkpoint());
        new RowKeyCodec().pack(send.change().key(), packer);
        packer.hash(send.change().hash());
        packer.hash(send.change().replaced());
        Row row = send.change().row();
        packer.unsigned(row == null ? 0 : 1 + numberOf(row.value().schema()));
        if (row != null) {
            packer.unsigned(row.bytes());
            ValueCodec.pack(row.value().schema(), row.value(), packer);
        }
    }

    /** Compares instances, since comparing schemas by content is slow and a stream makes few. */
    @SuppressWarnings("ReferenceEquality")
    private int numberOf(Schema schema) {
        for (int number = schemas.size() - 1; number >= 0; number--) {
            if (schemas.get(number) == schema) {
                return number;
            }
        }
        schemas.add(schema);
        return schemas.size() - 1;
    }

    List<Send> unpack(Packed packed) {
        return Unpacker.readWhole(
                packed.compressed ? inflate(packed.bytes) : packed.bytes,
                unpacker -> IntStream.range(0, unpacker.count())
                        .mapToObj(each -> unpack(unpacker))
                        .toList());
    }

    private Send unpack(Unpacker unpacker) {
        Output output = outputs.get((int) unpacker.unsigned());
        Operation operation = OPERATIONS.get((int) unpacker.unsigned());
        long checkpoint = unpacker.unsigned();
        RowKey key = new RowKeyCodec().unpack(unpacker);
        int hash = unpacker.hash();
        int replaced = unpacker.hash();
        int schema = (int) unpacker.unsigned() - 1;
        Row row = null;
        if (schema >= 0) {
            int bytes = (int) unpacker.unsigned();
            row = new Row(key, (Struct) requireNonNull(ValueCodec.unpack(schemas.get(schema), unpacker)), hash, bytes);
        }
        return new Send(output, new Change(key, row, hash, true, null, replaced), operation, checkpoint);
    }

    private static byte[] deflate(byte[] plain) {
        Deflater fast = new Deflater(Deflater.BEST_SPEED);
        try (InputStream in = new DeflaterInputStream(new ByteArrayInputStream(plain), fast, plain.length)) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            fast.end();
        }
    }

    private static byte[] inflate(byte[] compressed) {
        try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(compressed))) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
