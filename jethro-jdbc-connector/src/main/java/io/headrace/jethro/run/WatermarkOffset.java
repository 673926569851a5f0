package io.headrace.jethro.run;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.headrace.jethro.split.SeenRows;
import io.headrace.jethro.split.Watermark;
import java.time.Instant;
import java.util.List;

/** The stored format of a {@link Watermark}, within a run's offset. Deployed connectors hold these field names. */
final class WatermarkOffset {
    private WatermarkOffset() {}

    static void write(Watermark watermark, ObjectNode json) {
        json.put("series", watermark.fingerprint())
                .put("highest", watermark.highest())
                .put("ties", watermark.ties());
        SeenRows seen = watermark.seen();
        if (seen != null) {
            ArrayNode ranges = json.putObject("seen")
                    .put("database", seen.database())
                    .put("nulls", seen.nulls())
                    .put("hashes", seen.hashes())
                    .put("checked", seen.checked().toEpochMilli())
                    .putArray("ranges");
            seen.ranges()
                    .forEach(range ->
                            ranges.addObject().put("upTo", range.upTo()).put("rows", range.rows()));
        }
        watermark
                .others()
                .forEach(other -> write(other, json.withArrayProperty("others").addObject()));
    }

    static Watermark read(StoredObject json) {
        return new Watermark(
                json.text("series"),
                json.textOrNull("highest"),
                json.longValue("ties"),
                json.has("seen") ? readSeen(json.object("seen")) : null,
                json.has("others") ? json.objects("others", WatermarkOffset::read) : List.of());
    }

    private static SeenRows readSeen(StoredObject json) {
        return new SeenRows(
                json.text("database"),
                json.objects("ranges", range -> new SeenRows.Range(range.text("upTo"), range.longValue("rows"))),
                json.longValue("nulls"),
                json.text("hashes"),
                Instant.ofEpochMilli(json.longValue("checked")));
    }
}
