package io.headrace.jira;

import io.headrace.ingest.Firing;
import io.headrace.ingest.IngestionRecord;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Steps of a {@link SteppedConnect} that cover issues and the catalogue at once, and ways to look at their records. */
final class Steps {
    private Steps() {}

    /** Runs every job twice, with flushes, so that whatever waited for one is sent too. */
    static List<IngestionRecord> catchUp(SteppedConnect connect) {
        List<IngestionRecord> sent = new ArrayList<>(turn(connect));
        sent.addAll(turn(connect));
        return sent;
    }

    static List<IngestionRecord> catchUpAfter(Duration time, SteppedConnect connect) {
        connect.site.clock.advance(time);
        return catchUp(connect);
    }

    static List<IngestionRecord> inStream(String stream, List<IngestionRecord> records) {
        return records.stream()
                .filter(record -> record.topic().equals("jira." + stream))
                .toList();
    }

    /** Each record's topic and key. */
    static List<String> rows(List<IngestionRecord> records) {
        return records.stream()
                .map(record -> record.topic() + " " + record.key())
                .toList();
    }

    private static List<IngestionRecord> turn(SteppedConnect connect) {
        Instant now = connect.site.clock.instant();
        String streams = connect.settings.get("streams");
        return connect.sentBy(task -> {
            task.poll();
            task.lookBack();
            if (streams.matches(".*(\\*|project_versions|board_issues).*")) {
                if ("initial".equals(connect.settings.get("mode"))) {
                    task.fire("catalogue", new Firing.Start(now));
                } else {
                    task.fire("catalogue-5m", new Firing.Interval(now));
                }
            }
        });
    }
}
