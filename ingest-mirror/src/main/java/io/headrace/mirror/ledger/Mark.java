package io.headrace.mirror.ledger;

/** What is owed to a ledger entry, or is special about it. Work that is a mark needs no position to resume from. */
public enum Mark {
    /** Last read under other settings. */
    STALE(1),
    /** A crash may have left the topics ahead of the entry, so at its next edit an equal hash proves nothing. */
    DOUBTED(2),
    /** Read so soon after its date that another edit may share that date. */
    UNSETTLED(4),
    /** Too large for one record, so its parts are in streams that were not selected. */
    SPILLED(8),
    /** Removed, and remembered for the streams that were sent no tombstones. */
    GONE(16),
    /** Its tombstones wait for a person. */
    HELD(64),
    /** The user asked for it to go, by a setting or a release, so the guard lets it pass. */
    EXCUSED(128),
    /** Not yet sent whole for the first time. */
    NEW(256),
    /** Some of its rows wait to be sent. */
    WAITING(512);

    /** Stored in offsets. */
    final int bit;

    Mark(int bit) {
        this.bit = bit;
    }
}
