package io.headrace.jira.sync;

import io.headrace.ingest.JobContext;
import io.headrace.jira.issue.Families;
import io.headrace.jira.ledger.Ledger;
import io.headrace.jira.ledger.Share;
import io.headrace.jira.ledger.Stamp;
import io.headrace.mirror.MirrorMetrics;

/** What all the passes of one task over the issues have in common. */
record SyncState(
        SyncSettings settings,
        Scope scope,
        Outputs outputs,
        Mirror mirror,
        Fields fields,
        AttachmentFiles files,
        Claims claims,
        SetAside setAside,
        BatchSize batchSize) {
    static SyncState load(
            IssueSource source, Outputs outputs, SyncSettings settings, Share share, Stamp stamp, JobContext context) {
        Ledger ledger = Ledger.load(context, share, stamp);
        context.metrics().gauge(MirrorMetrics.LEDGER_BYTES, ledger::bytes);
        AttachmentFiles files = new AttachmentFiles(source.jira(), context, outputs);
        Differences differences = new Differences(outputs, files, source.origin(), context.metrics());
        return new SyncState(
                settings,
                source.scope(share, settings.mode()),
                outputs,
                new Mirror(ledger, differences, settings.exactlyOnce()),
                new Fields(source.jira(), outputs.families(), settings.pollInterval()),
                files,
                new Claims(),
                new SetAside(context),
                new BatchSize());
    }

    Ledger ledger() {
        return mirror.ledger();
    }

    Families families() {
        return outputs.families();
    }
}
