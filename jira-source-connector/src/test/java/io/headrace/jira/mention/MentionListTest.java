package io.headrace.jira.mention;

import static io.headrace.jira.table.Column.int64;
import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.ingest.JobContext;
import io.headrace.jira.table.RowStream;
import io.headrace.jira.table.Table;
import io.headrace.jira.table.TableStream;
import io.headrace.mirror.row.RowKey;
import io.headrace.testkit.DeliveryMode;
import io.headrace.testkit.SteppedWorker;
import io.headrace.testkit.WorkerClock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class MentionListTest {
    private static final Table TABLE = Table.of("Sprint", int64("id", "id", "").key());
    private static final RowStream STREAM = new TableStream("sprints", "", TABLE, 1, Set.of());
    private static final int TASKS = 2;

    @Property(seed = "1", tries = 20)
    void eachTasksLatestMentionsComeBackAcrossPartsAndRestarts(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        List<JobContext> contexts = new ArrayList<>();
        SteppedWorker worker = new SteppedWorker(
                DeliveryMode.AT_LEAST_ONCE,
                WorkerClock.at(Instant.EPOCH),
                Map.of(),
                jobs -> contexts.add(jobs.context()));
        List<Map<RowKey, Mention>> noted = List.of(new HashMap<>(), new HashMap<>());
        for (int start = 0; start < 3; start++) {
            contexts.clear();
            worker.start(TASKS).forEach(task -> task.step("set-up"));
            for (int task = 0; task < TASKS; task++) {
                MentionList list = new MentionList(contexts.get(task), STREAM, task);
                for (int left = random.nextInt(700); left > 0; left--) {
                    RowKey key = key(random);
                    Mention mention = new Mention(random.nextLong(1L << 45), random.nextInt(), random.nextBoolean());
                    list.note(key, mention);
                    noted.get(task).put(key, mention);
                }
                list.store();
            }
        }
        worker.tasks().forEach(task -> task.flush());

        Map<RowKey, List<Mention>> expected = new HashMap<>();
        noted.forEach(own -> own.forEach((key, mention) ->
                expected.computeIfAbsent(key, first -> new ArrayList<>()).add(mention)));
        Map<RowKey, List<Mention>> read = MentionList.readAll(contexts.get(0), STREAM);
        assertThat(read.keySet()).isEqualTo(expected.keySet());
        read.forEach((key, mentions) -> assertThat(mentions).containsExactlyInAnyOrderElementsOf(expected.get(key)));
        assertThat(MentionList.readAll(contexts.get(0), new TableStream("sprints", "", TABLE, 2, Set.of())))
                .as("under other settings")
                .isEmpty();
    }

    private static RowKey key(SplittableRandom random) {
        long number = random.nextInt(-50, 500);
        return List.of(RowKey.of(number), RowKey.of("é" + number), RowKey.of(number, "user"))
                .get(random.nextInt(3));
    }
}
