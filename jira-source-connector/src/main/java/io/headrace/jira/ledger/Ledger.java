package io.headrace.jira.ledger;

import io.headrace.ingest.IngestionRecord;
import io.headrace.ingest.JobContext;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What was sent of each issue. Any thread may read it; one at a time may write. */
public interface Ledger {
    /** Reads a share of the ledger from Connect's offsets. From then on, this copy is the truth. */
    static Ledger load(JobContext context, Share share, Stamp stamp) {
        return new OffsetLedger(context, share, stamp);
    }

    Optional<Entry> find(long id);

    /** In order of id. */
    Stream<Entry> entries();

    /** Sends the records, so that each issue's are stored together with its new entry. */
    void record(List<Update> updates);

    long bytes();

    /** An issue's records and its entry after them, which is null if the topics then hold nothing of it. */
    record Update(long id, @Nullable Entry entry, List<IngestionRecord> records) {}
}
