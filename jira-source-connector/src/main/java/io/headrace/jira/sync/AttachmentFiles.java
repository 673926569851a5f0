package io.headrace.jira.sync;

import static java.util.Objects.requireNonNull;

import io.headrace.ingest.JobContext;
import io.headrace.ingest.parallel.Cancellation;
import io.headrace.ingest.payload.Payload;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.Refusal;
import io.headrace.jira.issue.AttachmentContents;
import io.headrace.mirror.MirrorWriter;
import io.headrace.mirror.Output;
import io.headrace.mirror.RowGroup;
import io.headrace.mirror.row.Row;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.data.Struct;

/** Copies attached files to the payload store, and points their rows at them. */
record AttachmentFiles(Jira jira, JobContext context) {
    /** Copies the files that are to be sent before the issue's turn comes, so that no other issue waits for them. */
    RowGroup copyNew(RowGroup group, MirrorWriter mirror) {
        for (Output output : group.rows().keySet()) {
            List<Row> rows = requireNonNull(group.rows().get(output));
            if (output.name().equals(AttachmentContents.NAME) && !rows.isEmpty()) {
                List<Row> unsent = mirror.unsent(group.withRows(Map.of(output, rows)));
                Map<Output, List<Row>> all = new LinkedHashMap<>(group.rows());
                all.put(
                        output,
                        rows.stream()
                                .map(row -> unsent.contains(row) ? withFile(row) : row)
                                .toList());
                return group.withRows(all);
            }
        }
        return group;
    }

    private Row withFile(Row row) {
        return AttachmentContents.downloadFor(row)
                .map(download -> new Row(row.key(), copy(download), row.hash(), row.bytes()))
                .orElse(row);
    }

    private Struct copy(AttachmentContents.Download download) {
        Payload file = new Payload(download.contentType(), () -> jira.downloadAttachment(download.attachmentId()));
        try {
            return download.valueWith(Cancellation.awaiting(() -> context.store(file)));
        } catch (Refusal refusal) {
            if (!refusal.isMissingOrForbidden()) {
                throw refusal;
            }
            return download.valueIfMissing();
        }
    }
}
