package io.headrace.jira.offsets;

import java.util.Map;

/** The key of every offset that the connector stores beside the mirror's. */
public final class OffsetKeys {
    private static final String STATE = "state";

    /** Which site the offsets describe, and since when. */
    public static final Map<String, String> ORIGIN = Map.of(STATE, "origin");

    /** Where polling goes on from. */
    public static final Map<String, String> CURSOR = Map.of(STATE, "cursor");

    /** OAuth's encrypted tokens. */
    public static final Map<String, String> OAUTH = Map.of(STATE, "oauth");

    private OffsetKeys() {}

    /** A task's last complete comparison of its issues. */
    public static Map<String, String> reconciled(int task, int tasks) {
        return Map.of(STATE, "reconciled", "share", task + "/" + tasks);
    }

    /** The settings under which a shard of a catalogue stream was last read to its end. */
    public static Map<String, String> loaded(String stream, int shard) {
        return Map.of(STATE, "loaded", "stream", stream, "shard", Integer.toString(shard));
    }

    /** One part of the ids that search last showed. */
    public static Map<String, String> listed(int part) {
        return Map.of(STATE, "listed", "part", Integer.toString(part));
    }

    /** The position in a log. */
    public static Map<String, String> log(String stream) {
        return Map.of(STATE, "log", "stream", stream);
    }

    /** One part of a task's list of mentioned rows. */
    public static Map<String, String> mentions(String stream, int task, int part) {
        return Map.of(
                STATE, "mentions", "stream", stream, "task", Integer.toString(task), "part", Integer.toString(part));
    }
}
