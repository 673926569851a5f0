package io.headrace.jira.catalogue;

import io.headrace.ingest.IngestionRecord;
import io.headrace.ingest.IngestionResult;
import io.headrace.ingest.JobContext;
import io.headrace.jira.ledger.OffsetFormat;
import io.headrace.mirror.MirrorMetrics;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The offsets of one stream that this task writes. They are read once; from then on its memory is the truth. */
final class Ledger {
    private final JobContext context;
    private final Map<Map<String, String>, Map<String, Object>> offsets;

    Ledger(JobContext context, Collection<Map<String, String>> keys) {
        this.context = context;
        offsets = new HashMap<>(context.storedOffsets(keys));
        offsets.values().forEach(OffsetFormat::readable);
        offsets.values().forEach(offset -> context.metrics().add(MirrorMetrics.LEDGER_BYTES, Offsets.size(offset)));
    }

    Map<String, Object> offset(Map<String, String> key) {
        return offsets.getOrDefault(key, Map.of());
    }

    void send(List<IngestionRecord> records, Map<String, String> key, Map<String, Object> offset)
            throws InterruptedException {
        Map<String, Object> before = offset(key);
        context.emit(IngestionResult.under(key).after(before).addAll(records).reaching(offset));
        offsets.put(key, offset);
        context.metrics().add(MirrorMetrics.LEDGER_BYTES, Offsets.size(offset) - Offsets.size(before));
    }
}
