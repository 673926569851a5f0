package io.headrace.sandbox.bench.jira;

import static io.headrace.sandbox.bench.jira.Workload.FOUR_STREAMS;

import io.headrace.sandbox.bench.Bench;
import io.headrace.sandbox.bench.Load;
import io.headrace.sandbox.bench.Report;
import io.headrace.sandbox.cluster.Worker;
import io.headrace.sandbox.cluster.WorkerOptions;
import io.headrace.simulator.jira.Counters;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.Limit;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How near a first load of four streams comes to what a Cloud site with latency allows. */
final class RequestLimits {
    private static final int DEFAULT_SLOTS = 10;
    private static final int MANY_SLOTS = 40;
    private static final int ALLOWED_RATE = 30;

    private RequestLimits() {}

    static void defaultSlots(Bench bench) throws IOException {
        fill(bench, DEFAULT_SLOTS, 20_000, 95);
    }

    static void manySlots(Bench bench) throws IOException {
        fill(bench, MANY_SLOTS, 100_000, 90);
    }

    static void throttled(Bench bench) throws IOException {
        Worker worker = Workload.warmWorker(bench, new WorkerOptions(), FOUR_STREAMS);
        Workload workload = site(bench, bench.scaled(60_000));
        workload.site.jira().behaviour().limit(Limit.REQUESTS_PER_SECOND, ALLOWED_RATE);
        Run run = Run.of(bench, worker, workload, MANY_SLOTS);
        double rate = (run.requests() - run.throttled()) / run.seconds();
        bench.report()
                .atLeast("Of the " + ALLOWED_RATE + " requests a second allowed", 100 * rate / ALLOWED_RATE, "%", 90);
        bench.report().atMost("Requests refused", 100.0 * run.throttled() / run.requests(), "%", 2);
    }

    static void coldWorker(Bench bench) throws IOException {
        Workload workload = site(bench, 1_000);
        Run run = Run.of(bench, bench.startWorker(new WorkerOptions()), workload, DEFAULT_SLOTS);
        bench.report().atMost("Against the time with a request under way", run.seconds() / run.underWay(), "x", 1.5);
        // The measure above forgives requests that wait for each other. This one does not, even where they must.
        bench.report().figure("Against their time with every slot full", run.seconds() / run.withFullSlots(), "x");
    }

    private static void fill(Bench bench, int slots, int issues, int goal) throws IOException {
        Worker worker = Workload.warmWorker(bench, new WorkerOptions(), FOUR_STREAMS);
        Run run = Run.of(bench, worker, site(bench, bench.scaled(issues)), slots);
        bench.report().atLeast("Of what the latency allows", 100 * run.withFullSlots() / run.seconds(), "%", goal);
    }

    private static Workload site(Bench bench, int issues) {
        return new Workload(bench, JiraSimulator.cloud(), issues).withLatency();
    }

    /**
     * @param withFullSlots the seconds that the latency model gives the requests, divided among the slots
     * @param underWay the seconds in which the model was delaying at least one of them
     */
    private record Run(double seconds, long requests, long throttled, double withFullSlots, double underWay) {
        static Run of(Bench bench, Worker worker, Workload workload, int slots) {
            Map<String, String> settings = new HashMap<>(FOUR_STREAMS);
            settings.put("max.concurrent.requests", Integer.toString(slots));
            try (Load load = workload.start(worker, settings)) {
                double seconds = workload.await(load, settings);
                // Polls go on while the records are checked.
                Instant end = load.posted().plusMillis(Math.round(seconds * 1000));
                List<Counters.Delay> delays = workload.site.jira().counters().delays().stream()
                        .filter(delay -> delay.start().isBefore(end))
                        .sorted(Comparator.comparing(Counters.Delay::start))
                        .toList();
                long throttled = workload.site.jira().counters().throttled();
                Report report = bench.report();
                report.figure(
                        workload.issues + " issues, " + slots + " in flight", workload.issues / seconds, "issues/s");
                report.figure("Time", seconds, "s");
                firstFull(delays, slots)
                        .ifPresent(full -> report.figure(
                                "Of that, until the slots were first full", between(load.posted(), full), "s"));
                report.figure("Requests answered", delays.size() * 1000.0 / workload.issues, "per 1,000");
                report.figure("Processors at work", load.busyProcessors(), "");
                double total = delays.stream()
                        .mapToDouble(delay -> between(delay.start(), delay.end()))
                        .sum();
                return new Run(seconds, delays.size() + throttled, throttled, total / slots, covered(delays));
            }
        }

        private static Optional<Instant> firstFull(List<Counters.Delay> inOrder, int slots) {
            List<Instant> ends = new ArrayList<>();
            for (Counters.Delay delay : inOrder) {
                ends.removeIf(delay.start()::isAfter);
                ends.add(delay.end());
                if (ends.size() == slots) {
                    return Optional.of(delay.start());
                }
            }
            return Optional.empty();
        }

        private static double covered(List<Counters.Delay> inOrder) {
            double seconds = 0;
            Instant until = Instant.EPOCH;
            for (Counters.Delay delay : inOrder) {
                if (delay.end().isAfter(until)) {
                    seconds += between(delay.start().isAfter(until) ? delay.start() : until, delay.end());
                    until = delay.end();
                }
            }
            return seconds;
        }

        private static double between(Instant start, Instant end) {
            return Duration.between(start, end).toNanos() / 1e9;
        }
    }
}
