package io.headrace.jira;

import io.headrace.ingest.IngestionRecord;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Steps of a {@link SteppedConnect} that cover issues and the catalogue at once, and ways to look at their records. */
final class Steps {
    private static final int TURNS = 3;

    private Steps() {}

    /** Runs every job a few times, a minute apart, so that work which waits for a flush or another task is done too. */
    static List<IngestionRecord> catchUp(SteppedConnect connect) {
        List<IngestionRecord> sent = new ArrayList<>();
        for (int turn = 0; turn < TURNS; turn++) {
            connect.site.clock.advance(Duration.ofMinutes(1));
            sent.addAll(connect.sentBy(Steps::everyJob));
        }
        return sent;
    }

    static List<IngestionRecord> catchUpAfter(Duration time, SteppedConnect connect) {
        connect.site.clock.advance(time);
        return catchUp(connect);
    }

    static void everyJob(SteppedTask task) {
        boolean starting = !task.isSetUp();
        task.poll();
        task.lookBack();
        if (starting) {
            task.firstRound();
        } else {
            task.round();
        }
    }

    static List<IngestionRecord> inStream(String stream, List<IngestionRecord> records) {
        return records.stream()
                .filter(record -> record.topic().equals("jira." + stream))
                .toList();
    }

    static List<IngestionRecord> tombstones(List<IngestionRecord> records) {
        return records.stream().filter(record -> record.value() == null).toList();
    }

    /** Each record's topic and key. */
    static List<String> rows(List<IngestionRecord> records) {
        return records.stream()
                .map(record -> record.topic() + " " + record.key())
                .toList();
    }

    /** The keys that compaction leaves in a topic. */
    static Set<Object> keys(String topic, SteppedConnect connect) {
        return Set.copyOf(connect.worker.broker().compacted(topic).keySet());
    }

    /** The records that compaction leaves in all topics. */
    static List<IngestionRecord> compacted(SteppedConnect connect) {
        return connect.worker.broker().topics().stream()
                .flatMap(topic -> connect.worker.broker().compacted(topic).values().stream())
                .toList();
    }
}
