package io.headrace.jira.client.discovery;

import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Deployment;
import io.headrace.jira.client.Unavailable;
import io.headrace.jira.client.http.Addresses;
import io.headrace.jira.client.http.Authorization;
import io.headrace.jira.client.http.JiraHttp;
import io.headrace.jira.client.http.Priority;
import io.headrace.jira.client.http.Rejection;
import io.headrace.jira.client.http.RetriableFailure;
import io.headrace.jira.client.http.Retries;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import okhttp3.HttpUrl;

/** Finds the REST API behind an address. It asks without credentials, since a wrong guess may be another program. */
public final class Discovery {
    private final JiraHttp http;
    private final SiteUrl url;

    /** The base of the REST API, and the site's server info, which is empty if reading it needs a sign-in. */
    public record Found(HttpUrl base, Optional<ServerInfo> info, boolean isGateway) {
        Found(HttpUrl base, Optional<ServerInfo> info) {
            this(base, info, false);
        }

        /** Whether something asked for a sign-in there, which may be Jira or a firewall that stands in for it. */
        public boolean isGuess() {
            return info.isEmpty() && !isGateway;
        }

        /** A site that says nothing before a sign-in is Cloud if it is behind Cloud's gateway. */
        public Deployment deployment() {
            return info.map(ServerInfo::deployment).orElse(isGateway ? Deployment.CLOUD : Deployment.DATA_CENTER);
        }
    }

    public Discovery(JiraHttp http, SiteUrl url) {
        this.http = http;
        this.url = url;
    }

    public Found find() {
        if (url.isGateway()) {
            return new Found(url.prefix(SiteUrl.GATEWAY_DEPTH), Optional.empty(), true);
        }
        return http.retries()
                .untilAnswered("Looking for Jira at " + url.origin(), Priority.URGENT, this::tryCandidates);
    }

    private Found tryCandidates(Retries.Attempt attempt) {
        List<String> problems = new ArrayList<>();
        Optional<Found> guarded = Optional.empty();
        // If a likelier base gave a broken reply, Jira may be there but down. A sign-in page elsewhere is then ignored.
        boolean conclusive = true;
        for (HttpUrl base : url.candidates()) {
            try {
                Found found = probe(base, attempt, true);
                if (found.info().isPresent()) {
                    return found;
                }
                guarded = guarded.isEmpty() && conclusive ? Optional.of(found) : guarded;
            } catch (Rejection | BrokenReply | RetriableFailure problem) {
                if (problem instanceof RetriableFailure fault && fault.kind != RetriableFailure.Kind.BROKEN) {
                    throw fault;
                }
                conclusive &= problem instanceof Rejection;
                problems.add(base + ": " + problem.getMessage());
            }
        }
        return guarded.orElseThrow(() -> new BrokenReply("no Jira answers there; check " + Addresses.SITE_URL
                + " and its context path (" + String.join("; ", problems) + ")"));
    }

    private Found probe(HttpUrl base, Retries.Attempt attempt, boolean mayMove) {
        try {
            ServerInfo info = ServerInfo.of(http.json(ServerInfo.REQUEST, base, attempt, Authorization.NONE));
            return new Found(base, Optional.of(info));
        } catch (Rejection rejection) {
            if (rejection.status != 401 && rejection.status != 403) {
                throw rejection;
            }
            return new Found(base, Optional.empty());
        } catch (RetriableFailure.Redirect redirect) {
            Optional<HttpUrl> moved = redirect.target.flatMap(Discovery::baseOf);
            if (moved.isEmpty()) {
                return new Found(base, Optional.empty());
            }
            HttpUrl target = moved.get();
            if (mayMove
                    && target.host().equals(base.host())
                    && (target.isHttps() || Addresses.sameOrigin(target, base))) {
                return probe(target, attempt, false);
            }
            throw new Unavailable(
                    Addresses.SITE_URL,
                    "%s redirects to %s. If that is the site, put it in %s."
                            .formatted(base, target, Addresses.SITE_URL));
        }
    }

    /** The new base, if a redirect leads to the same resource elsewhere and not to a sign-in page. */
    private static Optional<HttpUrl> baseOf(HttpUrl target) {
        String path = target.encodedPath();
        return path.endsWith(ServerInfo.PATH)
                ? Optional.ofNullable(target.resolve(path.substring(0, path.length() - ServerInfo.PATH.length()) + "/"))
                : Optional.empty();
    }
}
