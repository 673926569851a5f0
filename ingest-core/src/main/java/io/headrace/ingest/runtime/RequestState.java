package io.headrace.ingest.runtime;

import io.headrace.ingest.Firing;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * What is stored about the runs of a trigger, a re-send or a job that runs once.
 *
 * @param firing the id of the latest firing
 * @param time when it completed, or else when it started
 * @param run counts the starts, which orders states that different tasks stored
 * @param done digests of the ids that have completed, the newest last
 */
record RequestState(String firing, boolean completed, Instant time, long run, List<String> done) {
    static final int REMEMBERED_IDS = 1000;
    static final RequestState NONE = new RequestState("", true, Instant.EPOCH, -1, List.of());

    private static final String FIRING = "firing";
    private static final String STARTED = "started";
    private static final String COMPLETED = "completed";
    private static final String RUN = "run";
    private static final String DONE = "done";

    RequestState {
        List<String> distinct = done.stream().distinct().toList();
        done = distinct.subList(Math.max(0, distinct.size() - REMEMBERED_IDS), distinct.size());
    }

    static RequestState decode(Map<String, Object> offset) {
        if (offset.isEmpty()) {
            return NONE;
        }
        Optional<Instant> started = RunCondition.instant(offset, STARTED);
        RequestState state = new RequestState(
                String.valueOf(offset.get(FIRING)),
                false,
                started.orElse(Instant.EPOCH),
                ((Number) offset.getOrDefault(RUN, 0L)).longValue(),
                offset.get(DONE) instanceof String digests ? List.of(digests.split(" ", -1)) : List.of());
        return started.isPresent()
                ? state
                : state.complete(RunCondition.instant(offset, COMPLETED).orElse(Instant.EPOCH));
    }

    Map<String, Object> encode() {
        Map<String, Object> offset =
                new HashMap<>(Map.of(FIRING, firing, completed ? COMPLETED : STARTED, time.toString(), RUN, run));
        if (!done.isEmpty()) {
            offset.put(DONE, String.join(" ", done));
        }
        return RunCondition.VERSION.stamp(offset);
    }

    /** The state of work that was divided: a firing has completed only if it has in every share. */
    static RequestState ofShares(List<RequestState> shares) {
        RequestState latest = Collections.max(
                shares, Comparator.comparingLong(RequestState::run).thenComparing(share -> !share.completed));
        boolean completed = shares.stream().allMatch(share -> share.completed && share.firing.equals(latest.firing));
        Set<String> done = new LinkedHashSet<>(latest.done);
        shares.forEach(share -> done.retainAll(Set.copyOf(share.done)));
        return new RequestState(latest.firing, completed, latest.time, latest.run, List.copyOf(done));
    }

    /** The newest of several states of the same work, with all that any of them has done. */
    static RequestState newest(Stream<RequestState> states) {
        return states.sorted(Comparator.comparingLong(RequestState::run).thenComparing(RequestState::completed))
                .reduce(
                        NONE,
                        (older, newer) -> newer.withDone(Stream.concat(older.done.stream(), newer.done.stream())
                                .toList()));
    }

    RequestState start(Firing next) {
        return new RequestState(next.id(), false, next.time(), run + 1, done);
    }

    RequestState complete(Instant now) {
        return new RequestState(
                firing,
                true,
                now,
                run,
                Stream.concat(done.stream(), Stream.of(digest(firing))).toList());
    }

    RequestState withDone(List<String> digests) {
        return new RequestState(firing, completed, time, run, digests);
    }

    boolean hasDone(String id) {
        return done.contains(digest(id));
    }

    /** Of one length, however long the id. */
    private static String digest(String id) {
        return UUID.nameUUIDFromBytes(id.getBytes(StandardCharsets.UTF_8))
                .toString()
                .replace("-", "")
                .substring(0, 16);
    }
}
