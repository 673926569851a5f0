package io.headrace.simulator.jira;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The faults that are armed on a site. */
public final class Faults {
    private static final class Armed {
        final Fault fault;
        long seen;
        long struck;

        Armed(Fault fault) {
            this.fault = fault;
        }
    }

    private final List<Armed> armed = new ArrayList<>();
    private final SplittableRandom random;
    private long strikes;

    Faults(long seed) {
        random = new SplittableRandom(seed);
    }

    public synchronized Faults add(Fault fault) {
        armed.add(new Armed(fault));
        return this;
    }

    public synchronized void clear() {
        armed.clear();
    }

    /** How often any fault has struck. */
    public synchronized long strikes() {
        return strikes;
    }

    synchronized @Nullable Fault strike(Fault.Effect effect, String path, int issues) {
        for (Armed each : armed) {
            Fault fault = each.fault;
            if (fault.effect != effect || !path.contains(fault.path) || issues <= fault.issuesAbove) {
                continue;
            }
            each.seen++;
            if (each.seen > fault.skipped && each.struck < fault.times && random.nextDouble() < fault.probability) {
                each.struck++;
                strikes++;
                return fault;
            }
        }
        return null;
    }

    /** The answer of a gateway or proxy that keeps the request from Jira, if one does. */
    @Nullable
    Response intercept(Request request) {
        Fault fault = strike(Fault.Effect.STATUS, request.path(), 0);
        if (fault != null) {
            Response response =
                    Response.ofHtml(fault.status, fault.status == 429 ? "Too Many Requests" : "Something went wrong");
            return fault.retryAfter == null ? response : response.with("Retry-After", fault.retryAfter);
        }
        return strike(Fault.Effect.PROXY_PAGE, request.path(), 0) == null ? null : Response.ofHtml(200, "Sign in");
    }

    Response damage(String path, int issues, Response response) {
        Predicate<Fault.Effect> strikes = effect -> strike(effect, path, issues) != null;
        if (response.status() != 200) {
            return response;
        }
        if (strikes.test(Fault.Effect.EMPTY_BODY)) {
            return Response.of(200, response.header("Content-Type"), new byte[0]);
        }
        if (strikes.test(Fault.Effect.UNDECODABLE)) {
            return Response.of(
                    200,
                    response.header("Content-Type"),
                    response.unfinished(Response.Ending.CUT_SHORT).body());
        }
        if (strikes.test(Fault.Effect.CUT_SHORT)) {
            return response.unfinished(Response.Ending.CUT_SHORT);
        }
        return strikes.test(Fault.Effect.STALLED) ? response.unfinished(Response.Ending.STALLED) : response;
    }
}
