package io.headrace.jethro.run;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.headrace.jethro.split.SplitPosition;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The key and the stored format of a {@link SplitState}. Deployed connectors hold these field names. */
final class SplitOffset {
    static final OffsetCodec<SplitState> CODEC = new OffsetCodec<>(SplitOffset::write, SplitOffset::read);

    private SplitOffset() {}

    static Map<String, String> key(String split) {
        return Map.of("split", split);
    }

    private static void write(SplitState state, ObjectNode json) {
        json.put("plan", state.planId()).put("attempt", state.attempt());
        json.putObject("position")
                .put("from", state.position().from())
                .put("rows", state.position().rows())
                .put("finished", state.position().finished());
        json.put("failure", state.failure());
        writeEvidence(state.position().digest(), state.position().snapshot(), json);
    }

    /** Both are left out when there is none. */
    static void writeEvidence(@Nullable Long digest, @Nullable String snapshot, ObjectNode json) {
        if (digest != null) {
            json.put("digest", digest);
        }
        if (snapshot != null) {
            json.put("snapshot", snapshot);
        }
    }

    private static SplitState read(StoredObject json) {
        StoredObject position = json.object("position");
        return new SplitState(
                json.text("plan"),
                json.intValue("attempt"),
                new SplitPosition(
                        position.textOrNull("from"),
                        position.longValue("rows"),
                        position.flag("finished"),
                        json.ifPresent("digest", json::longValue),
                        json.ifPresent("snapshot", json::text)),
                json.textOrNull("failure"));
    }
}
