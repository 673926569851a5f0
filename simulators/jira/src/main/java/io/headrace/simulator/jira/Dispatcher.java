package io.headrace.simulator.jira;

import static io.headrace.simulator.jira.Json.object;

import io.headrace.simulator.jira.jql.JqlException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Takes a request through faults, sign-in and rate limits to its endpoint. */
final class Dispatcher {
    private static final String GATEWAY = "/ex/jira/" + OAuth.CLOUD_ID;

    private final SiteState site;
    private final Accounts accounts;
    private final OAuth oauth;
    private final Shapes shapes;
    private final RateLimits rateLimits;
    private volatile Consumer<Request> hook = request -> {};

    private record Answer(Response response, Duration latency) {}

    Dispatcher(SiteState site, Accounts accounts, OAuth oauth) {
        this.site = site;
        this.accounts = accounts;
        this.oauth = oauth;
        this.shapes = new Shapes(site);
        this.rateLimits = new RateLimits(site);
    }

    void renewPoints() {
        synchronized (site) {
            rateLimits.renewPoints();
        }
    }

    void beforeRequest(Consumer<Request> action) {
        hook = action;
    }

    Response handle(Request request) {
        long arrived = System.nanoTime();
        Instant arrival = Instant.now();
        String path = request.path();
        boolean throughGateway = site.cloud && path.startsWith(GATEWAY + "/");
        String base = throughGateway ? GATEWAY : site.contextPath;
        String relative = path.startsWith(base + "/") ? path.substring(base.length()) : "";
        Routes.Match match = Routes.of(site.deployment).find(request.method(), relative);
        Function<Request, Response> outside = outsideJira(request.method(), site.cloud ? path : relative);
        site.counters.begin(outside == null ? match.route().name() : path.substring(1));
        try {
            hook.accept(request);
            Response intercepted = site.faults.intercept(request);
            Answer answer = intercepted != null
                    ? quick(intercepted)
                    : outside != null ? quick(outside.apply(request)) : answer(request, match, throughGateway);
            site.counters.answered(answer.response().status(), arrival, answer.latency());
            waitUntil(arrived + answer.latency().toNanos());
            return answer.response()
                    .with("Date", Timestamps.http(site.clock.instant().plus(site.behaviour.dateHeaderError())));
        } finally {
            site.counters.end();
        }
    }

    private @Nullable Function<Request, Response> outsideJira(String method, String path) {
        if (!site.cloud) {
            return method.equals("POST") && path.equals("/rest/oauth2/latest/token") ? oauth::token : null;
        }
        return switch (method + " " + path) {
            case "POST /oauth/token" -> oauth::token;
            case "GET /oauth/token/accessible-resources" -> oauth::accessibleResources;
            case "GET /_edge/tenant_info" -> request -> Response.ofJson(200, object("cloudId", OAuth.CLOUD_ID));
            default -> null;
        };
    }

    private Answer answer(Request request, Routes.Match match, boolean throughGateway) {
        synchronized (site) {
            Caller caller;
            try {
                caller =
                        accounts.identify(request, throughGateway, match.route().scopes());
                rateLimits.admit(caller);
            } catch (Refusal refusal) {
                return quick(refusal.response());
            }
            Call call = new Call(site, request, caller, shapes, match.pathValues());
            Response response = respond(call, match.route());
            response = site.faults.damage(request.path(), call.fullIssues, response);
            caller.headers().forEach(response::with);
            rateLimits.charge(call, response);
            return new Answer(response, site.behaviour.latency(call.fullIssues, call.lightRows));
        }
    }

    private static Response respond(Call call, Route route) {
        try {
            if (route.access() != Route.Access.ANYONE && !call.caller.signedIn()) {
                throw new Refusal(401, "You are not authenticated. Authentication required to perform this operation.");
            }
            if (route.access() == Route.Access.ADMIN && !call.caller.admin()) {
                throw new Refusal(
                        403,
                        "You are not authorized to perform this operation. Administer Jira permission is required.");
            }
            Object result = route.handler().apply(call);
            return result instanceof Response response ? response : Response.ofJson(200, result);
        } catch (Refusal refusal) {
            return refusal.response();
        } catch (JqlException e) {
            return new Refusal(400, String.valueOf(e.getMessage())).response();
        }
    }

    private Answer quick(Response response) {
        return new Answer(response, site.behaviour.latency(0, 0));
    }

    private static void waitUntil(long deadline) {
        try {
            TimeUnit.NANOSECONDS.sleep(deadline - System.nanoTime());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
