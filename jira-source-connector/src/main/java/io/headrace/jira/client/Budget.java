package io.headrace.jira.client;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import okhttp3.Interceptor;
import okhttp3.Response;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Counts what a client's requests cost, and on a metered site holds each back until it can be afforded. A request waits
 * before it takes a slot or is timed, so the wait is neither an outage nor a stall. Thread-safe.
 */
public final class Budget {
    private static final Logger LOG = LoggerFactory.getLogger(Budget.class);

    /** A request that takes longer than this was waiting out a fault, which cost Jira no work. */
    private static final Duration SLOWEST = Duration.ofSeconds(10);

    private static final Duration SHORT_WAIT = Duration.ofMillis(50);
    private static final Duration LONG_WAIT = Duration.ofSeconds(5);

    private final Timing timing;
    private final HourlyPoints hour;
    private final Map<Purpose, Usage> usage = new EnumMap<>(Purpose.class);
    private final Map<Purpose, Integer> loads = new EnumMap<>(Purpose.class);
    private final List<Charge> open = new ArrayList<>();

    @SuppressWarnings("ThreadLocalUsage") // Each client has its own requests.
    private final ThreadLocal<Charge> ofThisThread = new ThreadLocal<>();

    private boolean hasSaidItWaits;
    private boolean knowsSpending;

    /** One call, with its retries. */
    private static final class Charge {
        final Purpose purpose;
        final long expected;
        long estimated;
        Duration busy = Duration.ZERO;
        boolean isAlone = true;
        boolean isReported;
        OptionalLong spentBefore = OptionalLong.empty();

        Charge(Purpose purpose, long expected) {
            this.purpose = purpose;
            this.expected = expected;
        }
    }

    public Budget(Timing timing) {
        this.timing = timing;
        this.hour = new HourlyPoints(timing.nanoTime());
    }

    /** All that was spent for a purpose so far. */
    public synchronized Usage usage(Purpose purpose) {
        return usage.getOrDefault(purpose, Usage.NONE);
    }

    /** How long a purpose's allowance takes to pay for these points. */
    public synchronized Duration timeFor(Purpose purpose, long points) {
        return Duration.ofHours(points).dividedBy(hour.allowance(purpose));
    }

    /** Does work that someone is waiting for. Meanwhile the purpose may spend all but the reserve for live work. */
    public void asLoad(Purpose purpose, Runnable work) {
        countLoad(purpose, 1);
        try {
            work.run();
        } finally {
            countLoad(purpose, -1);
        }
    }

    /** Sees every exchange of the client, on the thread that makes it. */
    public Interceptor meter() {
        return chain -> {
            long start = timing.nanoTime();
            Response response = chain.proceed(chain.request());
            saw(QuotaReport.of(response.headers()), Duration.ofNanos(timing.nanoTime() - start));
            return response;
        };
    }

    /** Sends a request and hands its reply to a reader. */
    @FunctionalInterface
    public interface Sender<T> {
        T send(JiraRequest request, Consumer<JsonNode> onReply);
    }

    /** Sends a request once it can be afforded, and charges it. */
    public <T> T spend(Jira jira, Purpose purpose, JiraRequest wanted, Consumer<Duration> sleep, Sender<T> sender) {
        boolean metered = jira.site().metered();
        JiraRequest request = metered ? wanted.withPagesUpTo(largestPage()) : wanted;
        Charge charge = new Charge(purpose, Points.expected(request));
        for (Duration wait = admit(charge, metered, jira.now());
                !wait.isZero();
                wait = admit(charge, metered, jira.now())) {
            sleep.accept(wait);
        }
        ofThisThread.set(charge);
        try {
            return sender.send(request, reply -> received(charge, Points.ofObjects(reply)));
        } finally {
            ofThisThread.remove();
            settle(charge, metered);
        }
    }

    private synchronized int largestPage() {
        return hour.largestPage();
    }

    /** Returns zero with the charge opened, or how long to sleep before asking again. */
    private synchronized Duration admit(Charge charge, boolean metered, Instant jiraTime) {
        hour.advance(timing.nanoTime(), jiraTime);
        if (metered && !allows(charge, List.of())) {
            if (!hasSaidItWaits) {
                LOG.info(
                        "Some requests now wait for OAuth's hourly points. Live changes go first. An API token has no such quota.");
                hasSaidItWaits = true;
            }
            return LONG_WAIT;
        }
        if (metered && !allows(charge, open)) {
            return SHORT_WAIT;
        }
        open.add(charge);
        open.forEach(each -> each.isAlone &= open.size() == 1);
        charge.spentBefore = knowsSpending ? OptionalLong.of(hour.spent()) : OptionalLong.empty();
        return Duration.ZERO;
    }

    private boolean allows(Charge charge, List<Charge> inFlight) {
        Purpose purpose = charge.purpose;
        long own = expected(inFlight.stream().filter(other -> other.purpose == purpose));
        return (!isAllowanced(purpose) || hour.hasAllowance(purpose, own))
                && hour.canAfford(purpose, charge.expected, expected(inFlight.stream()), timing.nanoTime());
    }

    private static long expected(Stream<Charge> charges) {
        return charges.mapToLong(charge -> charge.expected).sum();
    }

    private boolean isAllowanced(Purpose purpose) {
        return purpose.allowance < 1 && loads.getOrDefault(purpose, 0) == 0;
    }

    private synchronized void countLoad(Purpose purpose, int change) {
        loads.merge(purpose, change, Integer::sum);
    }

    private synchronized void saw(QuotaReport report, Duration took) {
        Charge charge = ofThisThread.get();
        knowsSpending = report.remaining().isPresent();
        hour.learn(report, timing.nanoTime(), charge != null && charge.isAlone);
        hour.spend(knowsSpending ? 0 : 1);
        if (charge != null) {
            charge.estimated++;
            charge.isReported = knowsSpending;
            charge.busy = charge.busy.plus(Collections.min(List.of(took, SLOWEST)));
        }
    }

    private synchronized void received(Charge charge, long points) {
        charge.estimated += points;
        hour.spend(charge.isReported ? 0 : points);
    }

    private synchronized void settle(Charge charge, boolean metered) {
        open.remove(charge);
        long points = metered && isAllowanced(charge.purpose) ? price(charge) : 0;
        hour.takeFromAllowance(charge.purpose, points);
        usage.merge(charge.purpose, new Usage(points, charge.busy), Usage::plus);
    }

    /** Jira's own figure, if it can be told apart. It includes what others spent of the app's quota, hence the cap. */
    private long price(Charge charge) {
        long reported = charge.isAlone && charge.isReported && charge.spentBefore.isPresent()
                ? hour.spent() - charge.spentBefore.getAsLong()
                : 0;
        return reported > 0 ? Math.min(reported, 2 * charge.estimated) : charge.estimated;
    }
}
