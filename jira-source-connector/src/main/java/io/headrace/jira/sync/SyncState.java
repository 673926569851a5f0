package io.headrace.jira.sync;

import io.headrace.jira.issue.Families;
import io.headrace.jira.ledger.Ledger;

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
    Ledger ledger() {
        return mirror.ledger();
    }

    Families families() {
        return outputs.families();
    }
}
