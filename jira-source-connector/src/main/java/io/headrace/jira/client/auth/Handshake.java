package io.headrace.jira.client.auth;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.ingest.settings.InvalidSetting;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Deployment;
import io.headrace.jira.client.JiraRequest;
import io.headrace.jira.client.SignInFailure;
import io.headrace.jira.client.Site;
import io.headrace.jira.client.discovery.Discovery;
import io.headrace.jira.client.discovery.ServerInfo;
import io.headrace.jira.client.http.Addresses;
import io.headrace.jira.client.http.Authorization;
import io.headrace.jira.client.http.JiraHttp;
import io.headrace.jira.client.http.Priority;
import io.headrace.jira.client.http.Rejection;
import java.util.Optional;
import okhttp3.HttpUrl;

/** Signs in to a site that has been found, directly or through Cloud's gateway. */
public final class Handshake {
    private static final HttpUrl ATLASSIAN_GATEWAY = HttpUrl.get("https://api.atlassian.com");
    private static final HttpUrl ATLASSIAN_TOKENS = HttpUrl.get("https://auth.atlassian.com/oauth/token");

    private final Optional<HttpUrl> configuredGateway;
    private final SharedAuthState worker;
    private final Credentials credentials;
    private final JiraHttp http;
    private final Discovery.Found found;
    private final Deployment deployment;

    public record Connection(Session session, Site site) {}

    public Handshake(
            Credentials credentials,
            Optional<HttpUrl> configuredGateway,
            SharedAuthState worker,
            JiraHttp http,
            Discovery.Found found) {
        this.credentials = credentials;
        this.configuredGateway = configuredGateway;
        this.worker = worker;
        this.http = http;
        this.found = found;
        this.deployment = found.deployment();
    }

    public Connection connect(GrantStore grants) {
        Optional<ServerInfo> timed = found.info().filter(info -> info.time().isPresent());
        timed.ifPresent(this::setClock);
        Session session = signIn(authorization(grants));
        // Jira may keep its time, or everything, from anonymous callers.
        ServerInfo info =
                timed.orElseGet(() -> setClock(session.call(ServerInfo.REQUEST, Priority.URGENT, ServerInfo::of)));
        return new Connection(session, info.site(found.base(), credentials instanceof Credentials.OAuth));
    }

    private ServerInfo setClock(ServerInfo info) {
        info.time().ifPresent(http.clock()::set);
        return info;
    }

    private Authorization authorization(GrantStore grants) {
        if (credentials instanceof Credentials.OAuth oauth) {
            TokenEndpoint endpoint = new TokenEndpoint(http, tokenUrl(oauth), oauth, deployment);
            return oauth.refreshToken().isPresent()
                    ? new RefreshTokenAuthorization(
                            endpoint, oauth.refreshToken().get(), grants, worker)
                    : new ClientCredentialsAuthorization(endpoint);
        }
        if (credentials instanceof Credentials.Basic basic) {
            return deployment == Deployment.CLOUD
                    ? Authorization.fixed(basic.header())
                    : new PasswordAuthorization(basic, found.base(), worker);
        }
        return credentials instanceof Credentials.Bearer bearer
                ? Authorization.fixed("Bearer " + bearer.token().value())
                : Authorization.NONE;
    }

    private Session signIn(Authorization authorization) {
        if (credentials instanceof Credentials.Anonymous || deployment == Deployment.DATA_CENTER || found.isGateway()) {
            return verified(found.base(), authorization);
        }
        if (credentials instanceof Credentials.OAuth) {
            HttpUrl gateway = gateway().orElseThrow(() -> notAtlassian(Addresses.GATEWAY_URL));
            String cloudId = cloudId().orElseGet(() -> grantedCloudId(gateway, authorization));
            return verified(behind(gateway, cloudId), authorization);
        }
        try {
            return verified(found.base(), authorization);
        } catch (SignInFailure refused) {
            // A scoped token looks like any other, and works only at the gateway.
            HttpUrl gateway = gateway().orElseThrow(() -> refused);
            return verified(behind(gateway, cloudId().orElseThrow(() -> refused)), authorization);
        }
    }

    private Session verified(HttpUrl base, Authorization authorization) {
        Session session = new Session(
                http,
                base,
                authorization,
                credentials instanceof Credentials.Anonymous
                        ? SignInCheck.ofPublicAccess(deployment)
                        : SignInCheck.OF_ACCOUNT,
                rejection -> SignInAdvice.failure(credentials, deployment, rejection));
        session.verify(Priority.URGENT);
        return session;
    }

    private Optional<String> cloudId() {
        JiraRequest request = JiraRequest.get("/_edge/tenant_info");
        try {
            return Optional.of(http.call(
                    request, found.base(), Authorization.NONE, reply -> BrokenReply.requireText(reply, "/cloudId")));
        } catch (Rejection rejection) {
            return Optional.empty();
        }
    }

    private String grantedCloudId(HttpUrl gateway, Authorization authorization) {
        HttpUrl site = found.info().flatMap(ServerInfo::baseUrl).orElse(found.base());
        JiraRequest request = JiraRequest.get("/oauth/token/accessible-resources");
        try {
            JsonNode granted = http.call(request, gateway, authorization, reply -> BrokenReply.requireArray(reply, ""));
            for (JsonNode resource : granted) {
                HttpUrl url = HttpUrl.parse(resource.path("url").asText());
                if (url != null && Addresses.sameOrigin(url, site)) {
                    return BrokenReply.requireText(resource, "/id");
                }
            }
        } catch (Rejection rejection) {
            throw SignInAdvice.failure(credentials, deployment, rejection);
        }
        throw new SignInFailure(
                credentials.key(), "The OAuth grant does not cover " + site + ". Authorize the app for that site.");
    }

    private HttpUrl tokenUrl(Credentials.OAuth oauth) {
        if (deployment == Deployment.CLOUD) {
            return oauth.tokenUrl()
                    .or(() -> ifAtlassian(ATLASSIAN_TOKENS))
                    .orElseThrow(() -> notAtlassian(Credentials.TOKEN_URL));
        }
        return oauth.tokenUrl()
                .orElseGet(() -> found.base()
                        .newBuilder()
                        .addPathSegments("rest/oauth2/latest/token")
                        .build());
    }

    private Optional<HttpUrl> gateway() {
        return configuredGateway.or(() -> ifAtlassian(ATLASSIAN_GATEWAY));
    }

    /**
     * Atlassian's own service, but only if the site is served as Cloud is, by https on the standard port. This keeps
     * the secrets for a test server from being sent to Atlassian.
     */
    private Optional<HttpUrl> ifAtlassian(HttpUrl service) {
        return Optional.of(service)
                .filter(unused -> found.base().isHttps() && found.base().port() == service.port());
    }

    private InvalidSetting notAtlassian(String key) {
        return new InvalidSetting(key, "OAuth needs it, since " + found.base() + " is not served by Atlassian.");
    }

    private static HttpUrl behind(HttpUrl gateway, String cloudId) {
        return gateway.newBuilder()
                .addPathSegments("ex/jira")
                .addPathSegment(cloudId)
                .build();
    }
}
