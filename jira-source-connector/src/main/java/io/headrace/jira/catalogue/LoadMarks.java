package io.headrace.jira.catalogue;

import io.headrace.ingest.IngestionResult;
import io.headrace.ingest.JobContext;
import io.headrace.ingest.parallel.Cancellation;
import io.headrace.jira.offsets.OffsetKeys;
import io.headrace.mirror.offsets.OffsetFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** For each of this task's shards of a stream, the settings under which it was last read to its end. */
final class LoadMarks {
    private static final String STAMP = "stamp";
    private static final String RESEND = "resend";

    private final String stream;
    private final Optional<String> resendId;
    private final JobContext context;
    private final Map<Integer, Map<String, Object>> byShard = new ConcurrentHashMap<>();

    LoadMarks(String stream, List<Integer> shards, Optional<String> resendId, JobContext context) {
        this.stream = stream;
        this.resendId = resendId;
        this.context = context;
        var stored = context.storedOffsets(
                shards.stream().map(shard -> OffsetKeys.loaded(stream, shard)).toList());
        shards.forEach(shard -> byShard.put(
                shard, OffsetFormat.readable(stored.getOrDefault(OffsetKeys.loaded(stream, shard), Map.of()))));
    }

    /** Whether the stream was never read to its end, under any settings. */
    boolean isEmpty() {
        return byShard.values().stream().noneMatch(mark -> mark.containsKey(STAMP));
    }

    boolean isLoaded(long stamp) {
        return byShard.keySet().stream().allMatch(shard -> isLoaded(shard, stamp));
    }

    boolean isLoaded(int shard, long stamp) {
        Map<String, Object> mark = byShard.getOrDefault(shard, Map.of());
        return Long.valueOf(stamp).equals(mark.get(STAMP))
                && resendId.map(id -> id.equals(mark.get(RESEND))).orElse(true);
    }

    void save(long stamp) {
        Map<String, Object> mark = OffsetFormat.versioned(Map.of(STAMP, stamp, RESEND, resendId.orElse("")));
        for (int shard : byShard.keySet()) {
            Cancellation.during(() -> context.emit(
                    IngestionResult.under(OffsetKeys.loaded(stream, shard)).reaching(mark)));
        }
        byShard.replaceAll((shard, old) -> mark);
    }
}
