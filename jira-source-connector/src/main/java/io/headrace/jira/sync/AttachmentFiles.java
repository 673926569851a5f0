package io.headrace.jira.sync;

import io.headrace.ingest.JobContext;
import io.headrace.ingest.parallel.Cancellation;
import io.headrace.ingest.payload.Payload;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.Refusal;
import io.headrace.jira.issue.AttachmentContents;
import io.headrace.jira.issue.AttachmentContents.Download;
import io.headrace.jira.issue.Family;
import io.headrace.jira.ledger.Entry;
import io.headrace.jira.ledger.Sent;
import io.headrace.jira.ledger.Sent.Changes;
import io.headrace.jira.ledger.Sent.Rules;
import io.headrace.jira.table.RowStream;
import io.headrace.mirror.row.Row;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.connect.data.Struct;

/** Copies attached files to the payload store, and points their rows at them. */
record AttachmentFiles(Jira jira, JobContext context, Outputs outputs) {
    /** Copies the files that the ledger lacks before the issue's turn to be sent, so that no other waits for them. */
    Family prepare(Family family, Optional<Entry> entry) {
        Rules rules = outputs.rules(false).get(AttachmentContents.NAME);
        if (rules == null) {
            return family;
        }
        RowStream stream = outputs.stream(AttachmentContents.NAME);
        List<Row> rows = family.rows().getOrDefault(stream, List.of());
        Changes changes = entry.filter(sent -> !sent.is(Entry.Mark.RESEND))
                .map(sent -> sent.rows().get(stream.name()))
                .orElse(Sent.nothing(false))
                .compare(rows, rules);
        Map<RowStream, List<Row>> prepared = new LinkedHashMap<>(family.rows());
        prepared.put(
                stream,
                rows.stream()
                        .map(row -> changes.added().contains(row)
                                        || changes.changed().contains(row)
                                ? withFile(stream, row)
                                : row)
                        .toList());
        return new Family(family.id(), family.key(), family.created(), family.updated(), prepared, family.warnings());
    }

    /** Returns any other row, and one that has its file already, as it is. */
    Row withFile(RowStream stream, Row row) {
        return AttachmentContents.downloadFor(stream, row)
                .map(download -> new Row(row.key(), copy(download), row.hash(), row.bytes()))
                .orElse(row);
    }

    private Struct copy(Download download) {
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
