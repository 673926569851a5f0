package io.headrace.sandbox.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.awaitility.core.ConditionFactory;
import org.awaitility.core.ConditionTimeoutException;
import org.awaitility.core.ThrowingRunnable;
import org.jspecify.annotations.Nullable;

/** A connector in a worker, as an operator handles it. Closing deletes it. */
public final class Connector implements AutoCloseable {
    // After a restart or a change of settings, the old failure shows for a while.
    private static final Duration STALE_FAILURE = Duration.ofSeconds(20);

    private final Worker worker;
    private final String name;
    private final String path;

    Connector(Worker worker, String name) {
        this.worker = worker;
        this.name = name;
        this.path = "/connectors/" + name;
    }

    public String name() {
        return name;
    }

    /** The status document, or a missing node while the worker has none yet. */
    public JsonNode status() {
        try {
            return worker.rest().get(path + "/status");
        } catch (Rest.Refused e) {
            if (e.status() == 404) {
                return MissingNode.getInstance();
            }
            throw e;
        }
    }

    /** The trace of the connector or of its first failed task. */
    private Optional<String> failure() {
        return status().findValuesAsText("trace").stream().findFirst();
    }

    /** Changes some settings; a null value removes one. Needs a worker of 3.8 or later. */
    public void patch(Map<String, ? extends @Nullable String> changes) {
        worker.rest().send("PATCH", path + "/config", changes);
    }

    /** Asks for a restart of the connector and its tasks, and returns at once. */
    public void restart() {
        worker.rest().send("POST", path + "/restart?includeTasks=true", null);
    }

    /** Returns once the connector and its tasks have stopped. */
    public void stop() {
        worker.rest().send("PUT", path + "/stop", null);
        await("to stop", () -> {
            JsonNode status = status();
            return status.at("/connector/state").asText().equals("STOPPED")
                    && status.path("tasks").isEmpty();
        });
    }

    public void pause() {
        worker.rest().send("PUT", path + "/pause", null);
    }

    public void resume() {
        worker.rest().send("PUT", path + "/resume", null);
    }

    /** The stored offsets, each with a {@code partition} and an {@code offset}. */
    public List<JsonNode> offsets() {
        return worker.rest()
                .get(path + "/offsets")
                .path("offsets")
                .valueStream()
                .toList();
    }

    public void patchOffset(Map<String, ?> partition, Map<String, ?> offset) {
        worker.rest()
                .send(
                        "PATCH",
                        path + "/offsets",
                        Map.of("offsets", List.of(Map.of("partition", partition, "offset", offset))));
    }

    public void deleteOffsets() {
        worker.rest().send("DELETE", path + "/offsets", null);
    }

    public void awaitRunning(int tasks) {
        await("to run " + tasks + " tasks", () -> {
            List<String> states = status().findValuesAsText("state");
            return states.size() == tasks + 1 && states.stream().allMatch("RUNNING"::equals);
        });
    }

    /** Waits for the connector or a task to fail, and returns the trace. */
    public String awaitFailure() {
        return Wait.patiently(name + " to fail")
                .until(this::failure, Optional::isPresent)
                .orElseThrow();
    }

    /** Waits for a condition. Gives up early, with the trace, if a task fails or the worker dies. */
    public void await(String what, Callable<Boolean> condition) {
        await(what, Wait.LIMIT, condition);
    }

    public void await(String what, Duration limit, Callable<Boolean> condition) {
        watch(what, waiting -> waiting.atMost(limit).until(condition));
    }

    /** As {@link #await}, until an assertion holds. */
    public void awaitAsserted(ThrowingRunnable assertion) {
        watch("to meet an assertion", waiting -> waiting.untilAsserted(assertion));
    }

    private void watch(String what, Consumer<ConditionFactory> waiter) {
        try {
            Watchdog watchdog = new Watchdog(what);
            waiter.accept(Wait.patiently(name + ": " + what).failFast(watchdog::check));
        } catch (ConditionTimeoutException e) {
            throw new IllegalStateException(
                    e.getMessage() + "\nStatus: " + status() + "\nLog: "
                            + worker.jvm().logFile(),
                    e);
        }
    }

    @Override
    public void close() {
        if (worker.jvm().isAlive()
                && worker.rest()
                        .get("/connectors")
                        .valueStream()
                        .anyMatch(n -> n.asText().equals(name))) {
            worker.rest().send("DELETE", path, null);
        }
    }

    private final class Watchdog {
        private final String what;
        private Instant lastChecked = Instant.now();
        private Instant lastHealthy = lastChecked;

        Watchdog(String what) {
            this.what = what;
        }

        boolean check() {
            if (!worker.jvm().isAlive()) {
                throw new IllegalStateException(
                        "The worker died. " + worker.jvm().logTail());
            }
            Instant now = Instant.now();
            if (now.isAfter(lastChecked.plusSeconds(2))) {
                lastChecked = now;
                Optional<String> failure = failure();
                if (failure.isEmpty()) {
                    lastHealthy = now;
                } else if (now.isAfter(lastHealthy.plus(STALE_FAILURE))) {
                    throw new IllegalStateException(name + " failed while awaiting " + what + ":\n" + failure.get());
                }
            }
            return false;
        }
    }
}
