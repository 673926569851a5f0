package io.headrace.mirror;

import static io.headrace.mirror.NameStream.row;
import static io.headrace.mirror.Owners.NOTES;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.ingest.IngestionRecord;
import io.headrace.mirror.ledger.EntryId;
import io.headrace.mirror.ledger.IdPages;
import io.headrace.mirror.row.Row;
import io.headrace.testkit.DeliveryMode;
import io.headrace.testkit.Seeds;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class IdPagesTest {
    /** Three keys of this length outgrow a page. */
    private static final String LONG_KEY = "k".repeat(70_000);

    private static final int OWNERS = 4;

    @Test
    void everyPageIsFoundAgainByAnyNumberOfTasks() {
        Owners owners = new Owners(DeliveryMode.EXACTLY_ONCE);
        List<Long> ids =
                LongStream.range(0, 4600).map(n -> n * 257 * 32).boxed().toList();

        owners.start(2);
        write(owners, ids.subList(0, 2200));
        owners.start(1);
        write(owners, ids.subList(2200, ids.size()));
        owners.drain();

        assertThat(owners.worker.offsets().stored())
                .containsKeys(
                        Map.of("state", "pages", "task", "0", "part", "3"),
                        Map.of("state", "pages", "task", "1", "part", "1"));
        for (int tasks : List.of(1, 3)) {
            owners.start(tasks);
            assertThat(IntStream.range(0, tasks)
                            .mapToObj(owners::writer)
                            .flatMap(writer -> writer.ledger().entries())
                            .map(entry -> entry.id().number())
                            .sorted()
                            .toList())
                    .isEqualTo(ids);
        }
    }

    private static void write(Owners owners, List<Long> ids) {
        int tasks = owners.worker.tasks().size();
        for (int task = 0; task < tasks; task++) {
            List<RowGroup> groups = ids.stream()
                    .filter(new IdPages(task, tasks)::owns)
                    .map(id -> Owners.group(id, Operation.CREATE, Map.of(NOTES, List.of(row("" + id, "x")))))
                    .toList();
            owners.writer(task).write(groups, false, id -> true);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aPageSplitsAmidCrashesAndLosesNothing(DeliveryMode mode) {
        Seeds.check("headrace.splits", 15, seed -> {
            SplittableRandom random = new SplittableRandom(seed);
            Owners owners = new Owners(mode);
            Map<Long, Map<String, String>> source = new HashMap<>();
            owners.start(1);
            for (int step = 0; step < 30; step++) {
                long id = random.nextInt(OWNERS);
                switch (random.nextInt(8)) {
                    case 0 -> {
                        owners.worker.crash(random);
                        owners.start(1);
                    }
                    case 1 -> owners.worker.tasks().get(0).flush();
                    case 2, 3 -> owners.worker.tasks().get(0).step("mirror");
                    case 4 -> {
                        source.remove(id);
                        read(owners, source, id);
                    }
                    default -> {
                        source.put(id, Map.of(id + LONG_KEY, "x", id + "/" + random.nextInt(3), "name " + step));
                        read(owners, source, id);
                    }
                }
            }
            Runnable readAll = () -> {
                LongStream.range(0, OWNERS).forEach(id -> read(owners, source, id));
                owners.drain();
            };
            source.put(0L, Map.of("a" + LONG_KEY, "x", "b" + LONG_KEY, "x"));
            source.put(1L, Map.of("c" + LONG_KEY, "x"));
            readAll.run();

            Map<String, String> expected = new TreeMap<>();
            source.values().forEach(expected::putAll);
            assertThat(shortened(owners.names(NOTES))).isEqualTo(shortened(expected));
            assertThat(owners.worker.offsets().stored().get(Map.of("state", "page", "id", "0")))
                    .containsKey("split");
            owners.start(1);
            assertThat(owners.worker.sentBy(readAll).size()).isZero();
        });
    }

    @ParameterizedTest
    @EnumSource
    void anEditOfAHugeOwnerOrOfItsNeighbourRewritesLittle(DeliveryMode mode) {
        Owners owners = new Owners(mode);
        owners.start(1);
        List<Row> notes = new ArrayList<>(
                IntStream.range(0, 15_000).mapToObj(n -> row("" + n, "x")).toList());
        owners.write(1, notes);
        owners.drain();
        owners.start(1);
        AtomicLong written = new AtomicLong();
        owners.worker.beforeEmit(
                result -> written.addAndGet(result.offset().toString().length()));

        notes.add(row("new", "x"));
        notes.set(7000, row("7000", "edited"));
        notes.remove(3);
        List<IngestionRecord> sent = owners.worker.sentBy(() -> {
            owners.write(1, notes);
            owners.write(2, List.of(row("neighbour", "x")));
            owners.drain();
        });

        assertThat(sent).hasSize(4);
        assertThat(owners.writer(0).ledger().bytes()).isGreaterThan(150_000);
        assertThat(written.get()).isBetween(1L, 3000L);
    }

    @ParameterizedTest
    @EnumSource
    void aPageMovesBetweenSnapshotsAmidCrashesAndLosesNothing(DeliveryMode mode) {
        Seeds.check("headrace.snapshots", 25, seed -> {
            SplittableRandom random = new SplittableRandom(seed);
            Owners owners = new Owners(mode);
            Map<Long, Map<String, String>> source = new HashMap<>();
            owners.start(1);
            for (int step = 0; step < 60; step++) {
                long id = random.nextInt(2);
                switch (random.nextInt(9)) {
                    case 0 -> {
                        owners.worker.crash(random);
                        assertThat(snapshotsInUse(owners)).isSubsetOf(storedSnapshots(owners));
                        owners.start(1);
                    }
                    case 1, 2 -> owners.worker.tasks().get(0).flush();
                    case 3, 4, 5 -> owners.worker.tasks().get(0).step("mirror");
                    case 6 -> {
                        source.remove(id);
                        read(owners, source, id);
                    }
                    default -> {
                        String noise = random.longs(random.nextInt(900))
                                .mapToObj(Long::toHexString)
                                .collect(joining());
                        source.put(id, Map.of(id + noise, "x", id + "/", "name " + step));
                        read(owners, source, id);
                    }
                }
            }
            owners.worker.crash(random);
            owners.start(1);
            owners.drain();
            assertThat(storedSnapshots(owners)).containsAll(snapshotsInUse(owners));
            assertThat(owners.worker.offsets().stored().values()).noneMatch(offset -> offset.containsKey("spare"));
            LongStream.range(0, 2).forEach(id -> read(owners, source, id));
            owners.drain();

            Map<String, String> expected = new TreeMap<>();
            source.values().forEach(expected::putAll);
            assertThat(owners.names(NOTES).equals(expected))
                    .as("the topic equals the source")
                    .isTrue();
        });
    }

    @ParameterizedTest
    @EnumSource
    void aPageThatEmptiesLeavesNoOffsetBehind(DeliveryMode mode) {
        Owners owners = new Owners(mode);
        owners.start(1);
        owners.write(1, List.of(row(LONG_KEY, "x")));
        owners.drain();
        assertThat(storedSnapshots(owners)).hasSize(1).isEqualTo(snapshotsInUse(owners));

        read(owners, Map.of(), 1);
        owners.drain();

        assertThat(storedSnapshots(owners)).isEmpty();
        assertThat(owners.worker.offsets().stored().get(Map.of("state", "page", "id", "0")))
                .isEmpty();
    }

    private static List<Object> snapshotsInUse(Owners owners) {
        return owners.worker.offsets().stored().values().stream()
                .map(offset -> offset.get("snapshot"))
                .filter(Objects::nonNull)
                .toList();
    }

    private static List<Object> storedSnapshots(Owners owners) {
        return owners.worker.offsets().stored().entrySet().stream()
                .filter(offset -> "snapshot".equals(offset.getKey().get("state"))
                        && !offset.getValue().isEmpty())
                .<Object>map(offset -> offset.getKey().get("name"))
                .toList();
    }

    private static void read(Owners owners, Map<Long, Map<String, String>> source, long id) {
        Map<String, String> rows = source.get(id);
        if (rows == null) {
            owners.writer(0).remove(List.of(EntryId.of(id)), Operation.GONE, any -> true);
        } else {
            owners.write(
                    id,
                    new TreeMap<>(rows)
                            .entrySet().stream()
                                    .map(named -> row(named.getKey(), named.getValue()))
                                    .toList());
        }
    }

    private static List<String> shortened(Map<String, String> names) {
        return names.entrySet().stream()
                .map(named -> named.toString().replace(LONG_KEY, "..."))
                .sorted()
                .toList();
    }
}
