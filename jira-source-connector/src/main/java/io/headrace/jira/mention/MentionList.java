package io.headrace.jira.mention;

import io.headrace.ingest.IngestionResult;
import io.headrace.ingest.JobContext;
import io.headrace.ingest.parallel.Cancellation;
import io.headrace.jira.offsets.OffsetKeys;
import io.headrace.jira.table.RowStream;
import io.headrace.mirror.codec.Packer;
import io.headrace.mirror.codec.RowKeyCodec;
import io.headrace.mirror.codec.Unpacker;
import io.headrace.mirror.offsets.OffsetFormat;
import io.headrace.mirror.offsets.TaskLists;
import io.headrace.mirror.row.RowKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** One task's list of the rows that its issues mention, for one stream. It is stored in parts. Thread-safe. */
public final class MentionList {
    private static final int KEYS_A_PART = 500;
    private static final String SHAPE = "shape";
    private static final String ROWS = "rows";

    private final JobContext context;
    private final RowStream stream;
    private final int task;
    private final List<Map<RowKey, Mention>> parts = new ArrayList<>();
    private final Map<RowKey, Integer> partOfKey = new HashMap<>();
    private final Set<RowKey> confirmed = new HashSet<>();
    private final Set<Integer> changed = new TreeSet<>();

    public MentionList(JobContext context, RowStream stream, int task) {
        this.context = context;
        this.stream = stream;
        this.task = task;
        for (Map<String, Object> offset : stored(context, stream).getOrDefault(task, List.of())) {
            Map<RowKey, Mention> part = decode(offset, stream);
            part.keySet().forEach(key -> partOfKey.put(key, parts.size()));
            if (part.isEmpty() && offset.containsKey(ROWS)) {
                changed.add(parts.size()); // It is of other settings, and may name people.
            }
            parts.add(part);
        }
    }

    /** What all tasks have stored. */
    public static Map<RowKey, List<Mention>> readAll(JobContext context, RowStream stream) {
        Map<RowKey, List<Mention>> all = new HashMap<>();
        stored(context, stream).values().stream()
                .flatMap(List::stream)
                .forEach(offset -> decode(offset, stream)
                        .forEach((key, mention) -> all.computeIfAbsent(key, first -> new ArrayList<>())
                                .add(mention)));
        return all;
    }

    public synchronized void note(RowKey key, Mention mention) {
        int part = partOfKey.computeIfAbsent(key, first -> partWithRoom());
        Mention known = parts.get(part).get(key);
        // The issue that was noted earlier may be gone, so each key takes a fresh one once.
        boolean stale = confirmed.add(key) && known != null && known.issueId() != mention.issueId();
        if (known == null || known.hash() != mention.hash() || stale) {
            parts.get(part).put(key, mention);
            changed.add(part);
        }
    }

    /** Call when all issues are about to be read again. */
    public synchronized void refresh() {
        confirmed.clear();
    }

    private int partWithRoom() {
        return IntStream.range(0, parts.size())
                .filter(part -> parts.get(part).size() < KEYS_A_PART)
                .findFirst()
                .orElseGet(() -> {
                    parts.add(new HashMap<>());
                    return parts.size() - 1;
                });
    }

    /** Call before the issues are written, so that their ledger does not get ahead of this list. */
    public synchronized void store() {
        for (int part : changed) {
            Cancellation.during(() -> context.emit(IngestionResult.under(OffsetKeys.mentions(stream.name(), task, part))
                    .after(Map.of())
                    .independent()
                    .reaching(encode(parts.get(part)))));
        }
        changed.clear();
    }

    private static Map<Integer, List<Map<String, Object>>> stored(JobContext context, RowStream stream) {
        return TaskLists.read(context, (task, part) -> OffsetKeys.mentions(stream.name(), task, part));
    }

    private Map<String, Object> encode(Map<RowKey, Mention> part) {
        Packer packer = new Packer();
        RowKeyCodec keys = new RowKeyCodec();
        packer.unsigned(part.size());
        new TreeMap<>(part).forEach((key, mention) -> {
            keys.pack(key, packer);
            packer.unsigned(mention.issueId() << 1 | (mention.sent() ? 1 : 0));
            packer.hash(mention.hash());
        });
        return OffsetFormat.versioned(
                part.isEmpty() ? Map.of() : Map.of(SHAPE, (long) stream.shape(), ROWS, packer.toBase64()));
    }

    /** Nothing, if it was stored under other settings: then all issues are read again. */
    private static Map<RowKey, Mention> decode(Map<String, Object> offset, RowStream stream) {
        if (!Long.valueOf(stream.shape()).equals(offset.get(SHAPE))) {
            return new HashMap<>();
        }
        return Unpacker.readWhole(String.valueOf(offset.get(ROWS)), unpacker -> {
            Map<RowKey, Mention> part = new HashMap<>();
            RowKeyCodec keys = new RowKeyCodec();
            for (int left = unpacker.count(); left > 0; left--) {
                RowKey key = keys.unpack(unpacker);
                long issue = unpacker.unsigned();
                part.put(key, new Mention(issue >>> 1, unpacker.hash(), (issue & 1) == 1));
            }
            return part;
        });
    }
}
