package io.headrace.testkit;

import io.headrace.testkit.HistorySource.NewRow;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One seeded life of a source and its mirror: changes, steps, flushes, crashes, restarts with other task counts, and
 * topics that are made anew. In the end the topics must equal the source, and an idle round and a clean restart must
 * send nothing. No record may repeat, unless its topic was made anew or a task without exactly-once was interrupted.
 */
public final class MirrorHistory {
    private static final int STEPS = 40;
    private static final Duration MOMENT = Duration.ofSeconds(20);
    private static final Duration DAY = Duration.ofDays(1);
    private static final List<Duration> WAITS = List.of(MOMENT, Duration.ofMinutes(11), Duration.ofHours(5));

    private final RandomGenerator random;
    private final SteppedWorker worker;
    private final HistorySource source;
    private final List<Consumer<WorkerTask>> readers;
    private final String writer;
    private final MirrorContract contract;
    /** Some histories have no kills, so that they show needless repeats on any worker. */
    private final boolean kills;

    private final List<String> story = new ArrayList<>();
    /** What else the task may do while the running job waits for the source. Null when nothing may interfere. */
    private @Nullable Runnable meanwhile;

    /** An Error, so that nothing in the connector takes it for a fault to retry. */
    private static final class Killed extends Error {
        private static final long serialVersionUID = 1L;
    }

    /**
     * Prepares a history on a worker that has not started yet.
     *
     * @param readers one turn of each job that reads the source; in a task they run side by side
     * @param writer the repeated step that sends the rows which waited for a flush
     */
    public MirrorHistory(
            RandomGenerator random,
            SteppedWorker worker,
            HistorySource source,
            List<Consumer<WorkerTask>> readers,
            String writer) {
        this.random = random;
        this.worker = worker;
        this.source = source;
        this.readers = List.copyOf(readers);
        this.writer = writer;
        contract = new MirrorContract(worker.broker(), source, worker.mode());
        kills = random.nextInt(5) > 0;
    }

    /** Plays the history. An {@link AssertionError} tells which promise was broken, and what led there. */
    public void check() {
        try {
            start();
            for (int step = 0; step < STEPS; step++) {
                takeStep();
            }
            tell("settle");
            source.calm();
            // To see what is missing, to confirm it after any wait, and to hear from the other tasks.
            IntStream.range(0, 3).forEach(round -> roundAfter(DAY));
            contract.check();
            MirrorContract.requireSilence("an idle round", worker.sentBy(() -> roundAfter(Duration.ofHours(1))));
            start();
            MirrorContract.requireSilence("a clean restart", worker.sentBy(() -> roundAfter(Duration.ZERO)));
        } catch (AssertionError | RuntimeException failure) {
            throw new AssertionError(failure + "\n" + worker.mode() + ": " + String.join(", ", story), failure);
        }
    }

    /** The source calls this while a reply is on its way. It may change, another job may run, or the worker may die. */
    public void duringRead() {
        Runnable other = meanwhile;
        if (other == null) {
            return;
        }
        meanwhile = null;
        int chance = random.nextInt(60);
        if (chance == 0 && kills) {
            throw new Killed();
        }
        if (chance < 8) {
            change();
        }
        if (chance < 5) {
            worker.clock().advance(Duration.ofMinutes(random.nextInt(2) * 11L));
            other.run();
        }
        meanwhile = other;
    }

    /** Runs a job in every task, with nothing interfering and no flush. */
    public void inEveryTask(Consumer<WorkerTask> job) {
        survive(() -> worker.tasks().forEach(job));
    }

    private void takeStep() {
        switch (random.nextInt(20)) {
            case 0, 1, 2, 3 -> change();
            case 4, 5, 6, 7, 8, 9 -> read(any(worker.tasks()), random.nextInt(readers.size()));
            case 10, 11, 12 -> survive(() -> write(any(worker.tasks())));
            case 13, 14 -> pass(any(WAITS));
            case 15, 16 -> {
                tell("disturb");
                source.disturb(this);
            }
            case 17 ->
                any(List.<Runnable>of(this::addAndRemove, this::renameAndBack, this::removeAndPutBack, this::rareEvent))
                        .run();
            default -> endTasks();
        }
    }

    private void change() {
        tell("change");
        source.change();
    }

    private void pass(Duration time) {
        tell("wait " + time);
        worker.clock().advance(time);
    }

    private void read(WorkerTask task, int reader) {
        tell("reader " + reader + " of task " + worker.tasks().indexOf(task));
        worker.slowProducer(random.nextInt(3) == 0);
        meanwhile = () -> {
            int other = random.nextInt(readers.size());
            if (task.isSetUp() && other == reader) {
                write(task);
            } else if (task.isSetUp()) {
                tell("meanwhile reader " + other);
                readers.get(other).accept(task);
            }
        };
        survive(() -> {
            try {
                readers.get(reader).accept(task);
            } finally {
                meanwhile = null;
            }
        });
    }

    private void write(WorkerTask task) {
        int steps = 1 + random.nextInt(4);
        boolean flushes = random.nextBoolean();
        for (int step = 0; step < steps; step++, flushes = !flushes) {
            tell((flushes ? "flush task " : "writer of task ") + worker.tasks().indexOf(task));
            if (flushes) {
                task.flush();
            } else {
                task.step(writer);
            }
        }
    }

    private void addAndRemove() {
        tell("add a row, interrupt, remove it");
        NewRow row = source.addRow();
        sendAndInterrupt();
        row.remove().run();
    }

    private void renameAndBack() {
        tell("rename a row, interrupt, rename it back");
        NewRow row = sentRow();
        row.rename().accept("Second");
        sendAndInterrupt();
        row.rename().accept("First");
    }

    private void removeAndPutBack() {
        tell("remove a row, interrupt, put it back");
        NewRow row = sentRow();
        row.remove().run();
        worker.clock().advance(Duration.ofHours(2));
        sendAndInterrupt();
        row.putBack().run();
    }

    private void rareEvent() {
        if (random.nextBoolean()) {
            recreateTopic();
        } else {
            tell("the wall clock jumps");
            worker.clock().jump(Duration.ofHours(random.nextInt(-9, 10)));
        }
    }

    /** A mirror can tell only by the position of its next record in a partition that it knows, so it gets that one. */
    private void recreateTopic() {
        source.calm();
        NewRow row = sentRow();
        tell("recreate " + row.topic());
        pass(Duration.ofMinutes(2));
        inEveryTask(task -> task.drain(writer));
        worker.broker().recreate(row.topic());
        contract.recreated(row.topic());
        if (random.nextBoolean()) {
            restartCleanly();
        }
        row.rename().accept("Second");
        roundAfter(MOMENT);
    }

    private NewRow sentRow() {
        NewRow row = source.addRow();
        row.rename().accept("First");
        survive(() -> roundAfter(MOMENT));
        return row;
    }

    /** Takes a change a random part of its way: read, marked, the mark stored, sent, but not stored as sent. */
    private void sendAndInterrupt() {
        worker.clock().advance(MOMENT);
        worker.slowProducer(false);
        int flushes = random.nextInt(3);
        inEveryTask(task -> {
            readers.forEach(reader -> reader.accept(task));
            task.step(writer);
            for (int flush = 0; flush < flushes; flush++) {
                task.flush();
                task.step(writer);
            }
        });
        endTasks();
    }

    private void endTasks() {
        int way = kills ? random.nextInt(4) : 0;
        if (way == 0) {
            restartCleanly();
        } else if (way == 1) {
            tell("stop while rows may wait");
            contract.interrupted();
            start();
        } else {
            crash();
        }
    }

    private void restartCleanly() {
        tell("stop cleanly");
        inEveryTask(task -> task.drain(writer));
        contract.restarted(source::repeatsAfterRestart);
        start();
    }

    private void crash() {
        tell("crash");
        worker.crash(random);
        contract.interrupted();
        start();
    }

    private void start() {
        tell("start " + worker.start(1 + random.nextInt(3)).size() + " tasks");
    }

    private void roundAfter(Duration time) {
        worker.clock().advance(time);
        for (WorkerTask task : worker.tasks()) {
            readers.forEach(reader -> reader.accept(task));
            task.drain(writer);
        }
    }

    private void survive(Runnable work) {
        try {
            work.run();
        } catch (Killed killed) {
            crash();
        } catch (RuntimeException failure) {
            if (!source.isOutage(failure)) {
                throw failure;
            }
            crash();
        }
    }

    private void tell(String event) {
        story.add(event);
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
