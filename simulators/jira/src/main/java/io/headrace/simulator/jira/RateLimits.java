package io.headrace.simulator.jira;

import java.time.Instant;
import java.time.ZoneOffset;

/** The hourly points of Cloud's OAuth clients, and a limit on bursts where one is set. */
final class RateLimits {
    private final SiteState site;
    private long hour;
    private int spent;
    private long second;
    private int requests;

    RateLimits(SiteState site) {
        this.site = site;
    }

    void renewPoints() {
        spent = 0;
    }

    void admit(Caller caller) {
        long now = site.clock.instant().getEpochSecond();
        requests = now == second ? requests + 1 : 1;
        second = now;
        spent = now / 3600 == hour ? spent : 0;
        hour = now / 3600;
        if (requests > site.limit(Limit.REQUESTS_PER_SECOND)) {
            throw tooMany(1, site.limit(Limit.REQUESTS_PER_SECOND), "jira-burst-based");
        }
        if (pays(caller) && spent >= site.limit(Limit.HOURLY_POINTS)) {
            throw tooMany(secondsToReset(), site.limit(Limit.HOURLY_POINTS), "jira-quota-global-based");
        }
    }

    void charge(Call call, Response response) {
        int rate = site.limit(Limit.REQUESTS_PER_SECOND);
        if (!site.cloud && rate < Integer.MAX_VALUE) {
            response.with("X-RateLimit-Limit", rate)
                    .with("X-RateLimit-Remaining", rate - requests)
                    .with("X-RateLimit-FillRate", rate)
                    .with("X-RateLimit-Interval-Seconds", 1)
                    .with("Retry-After", 0);
        }
        if (pays(call.caller)) {
            spent += call.points;
            site.counters.charged(call.points);
            int quota = site.limit(Limit.HOURLY_POINTS);
            int remaining = Math.max(0, quota - spent);
            response.with("RateLimit-Policy", "\"global-app-quota\";q=" + quota + ";w=3600")
                    .with("RateLimit", "\"global-app-quota\";r=" + remaining + ";t=" + secondsToReset());
            if (remaining < quota / 5) {
                response.with("X-RateLimit-NearLimit", true);
            }
        }
    }

    private boolean pays(Caller caller) {
        return caller.means() == Caller.Means.OAUTH_USER
                || (caller.means() == Caller.Means.OAUTH_SERVICE && site.has(Quirk.SERVICE_ACCOUNTS_PAY_POINTS));
    }

    private long secondsToReset() {
        return (hour + 1) * 3600 - second;
    }

    private Refusal tooMany(long seconds, int limit, String reason) {
        Response response = Response.ofHtml(429, "Too Many Requests")
                .with("Retry-After", seconds)
                .with("X-RateLimit-Limit", limit)
                .with("X-RateLimit-Remaining", 0);
        // A time on the minute is written without seconds, as Cloud does.
        return new Refusal(
                site.cloud
                        ? response.with("RateLimit-Reason", reason)
                                .with(
                                        "X-RateLimit-Reset",
                                        Instant.ofEpochSecond(second + seconds).atOffset(ZoneOffset.UTC))
                        : response);
    }
}
