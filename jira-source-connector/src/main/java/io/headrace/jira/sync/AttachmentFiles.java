package io.headrace.jira.sync;

import io.headrace.ingest.JobContext;
import io.headrace.ingest.parallel.Cancellation;
import io.headrace.ingest.payload.Payload;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.Refusal;
import io.headrace.jira.client.SignInFailure;
import io.headrace.jira.client.SizedDownload;
import io.headrace.jira.client.Unavailable;
import io.headrace.jira.issue.AttachmentContents;
import io.headrace.jira.issue.Family;
import io.headrace.mirror.ledger.Entry;
import io.headrace.mirror.ledger.Rules;
import io.headrace.mirror.ledger.SentRows;
import io.headrace.mirror.row.Row;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;

/** Copies attached files to the payload store, and points their rows at them. Thread-safe. */
final class AttachmentFiles {
    private static final Duration STORE_REST = Duration.ofMinutes(1);

    private final Jira jira;
    private final JobContext context;
    private volatile @Nullable StoreFailure storeFailure;

    private record StoreFailure(String problem, Instant retryAt) {}

    AttachmentFiles(Jira jira, JobContext context) {
        this.jira = jira;
        this.context = context;
    }

    JobContext context() {
        return context;
    }

    /** Whether the issue has a file that the ledger does not vouch for. */
    static boolean anyToCopy(Family family, Optional<Entry> entry) {
        return family.rows().entrySet().stream()
                .filter(stream -> stream.getKey().name().equals(AttachmentContents.NAME))
                .anyMatch(stream -> {
                    SentRows sent = (SentRows) entry.map(known -> known.rows().get(AttachmentContents.NAME))
                            .orElse(SentRows.NONE);
                    Rules rules = new Rules(stream.getKey().shape(), true, false, row -> false);
                    return stream.getValue().stream()
                            .anyMatch(row -> AttachmentContents.downloadFor(row).isPresent()
                                    && !sent.holds(row.key(), row.hash(), rules));
                });
    }

    /**
     * Gives the row with its file copied, or empty if that has to be tried again.
     *
     * @param urgent whether live changes wait for this, which then do not try a store that is known to fail
     */
    Optional<Row> withFile(Row row, boolean urgent, Consumer<String> problems) {
        AttachmentContents.Download download =
                AttachmentContents.downloadFor(row).orElse(null);
        if (download == null) {
            return Optional.of(row);
        }
        String file = "attachment " + download.attachmentId() + ": ";
        StoreFailure known = storeFailure;
        if (known != null && (urgent || context.steadyClock().instant().isBefore(known.retryAt()))) {
            problems.accept(file + known.problem());
            return Optional.empty();
        }
        try {
            return Optional.of(new Row(row.key(), copy(download), row.hash(), row.bytes()));
        } catch (SignInFailure | Unavailable fatal) {
            throw fatal;
        } catch (Refusal | BrokenReply failure) {
            problems.accept(file + failure.getMessage());
        } catch (ConnectException failure) {
            storeFailure = new StoreFailure(
                    String.valueOf(failure.getMessage()),
                    context.steadyClock().instant().plus(STORE_REST));
            problems.accept(file + failure.getMessage());
        }
        return Optional.empty();
    }

    private Struct copy(AttachmentContents.Download download) {
        Payload file = new Payload(
                download.contentType(),
                () -> new SizedDownload(jira.downloadAttachment(download.attachmentId()), download.size()));
        try {
            Struct stored = download.valueWith(Cancellation.awaiting(() -> context.store(file)));
            storeFailure = null;
            return stored;
        } catch (Refusal refusal) {
            if (refusal.status() != 404) {
                throw refusal;
            }
            return download.valueIfMissing();
        }
    }
}
