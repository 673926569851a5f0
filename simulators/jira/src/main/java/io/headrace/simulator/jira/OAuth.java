package io.headrace.simulator.jira;

import static io.headrace.simulator.jira.Json.object;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The authorisation server. For Cloud, the site's own origin also stands in for Atlassian's two hosts: it answers
 * {@code /oauth/token}, {@code /oauth/token/accessible-resources} and {@code /ex/jira/<cloud id>/rest/...}.
 */
public final class OAuth {
    public static final String CLIENT_ID = "simulated-client";
    public static final String CLIENT_SECRET = "simulated-client-secret";
    public static final String CLOUD_ID = "11111111-2222-4333-8444-555555555555";

    /** Data Center wants this repeated with each refresh. */
    public static final String REDIRECT_URI = "https://client.invalid/callback";

    private static final Duration IDLE_LIFE = Duration.ofDays(90);

    private record AccessToken(Caller.Means means, Instant expires) {}

    private record RefreshToken(int grant, Instant expires, boolean retired) {}

    private final SiteState site;
    private final Map<String, AccessToken> accessTokens = new HashMap<>();
    private final Map<String, RefreshToken> refreshTokens = new HashMap<>();
    private final List<String> issued = new ArrayList<>();
    private int grants;
    private int refreshes;

    OAuth(SiteState site) {
        this.site = site;
    }

    /** A user consents anew; gives the grant's first refresh token. */
    public synchronized String grant() {
        grants++;
        return newRefreshToken(grants);
    }

    public synchronized void revokeGrants() {
        refreshTokens.clear();
        accessTokens.clear();
    }

    public synchronized void expireAccessTokens() {
        accessTokens.clear();
    }

    /** How many refresh tokens have been spent. */
    public synchronized int refreshes() {
        return refreshes;
    }

    /** Every token handed out so far, for tests that look for leaks. */
    public synchronized List<String> issuedTokens() {
        return List.copyOf(issued);
    }

    synchronized Caller.Means meansOf(String authorization) {
        AccessToken token = authorization.startsWith("Bearer ") ? accessTokens.get(authorization.substring(7)) : null;
        return token != null && site.clock.instant().isBefore(token.expires()) ? token.means() : Caller.Means.ANONYMOUS;
    }

    Response accessibleResources(Request request) {
        return meansOf(request.header("Authorization")) == Caller.Means.ANONYMOUS
                ? Response.ofJson(401, object("code", 401, "message", "Unauthorized"))
                : Response.ofJson(
                        200,
                        List.of(
                                object(
                                        "id",
                                        "99999999-2222-4333-8444-555555555555",
                                        "url",
                                        "https://another.invalid",
                                        "name",
                                        "another",
                                        "scopes",
                                        List.of(Route.WORK_SCOPE)),
                                object(
                                        "id",
                                        CLOUD_ID,
                                        "url",
                                        site.baseUrl,
                                        "name",
                                        "simulated",
                                        "scopes",
                                        List.of(Route.WORK_SCOPE, Route.USER_SCOPE))));
    }

    synchronized Response token(Request request) {
        Map<String, String> form = new HashMap<>(request.query());
        if (site.cloud && request.header("Content-Type").startsWith("application/json")) {
            Json.parse(request.body()).forEachEntry((name, value) -> form.put(name, value.asText()));
        } else {
            form.putAll(Request.decodeForm(request.body()));
        }
        if (!CLIENT_ID.equals(form.get("client_id")) || !CLIENT_SECRET.equals(form.get("client_secret"))) {
            site.counters.loginFailed();
            return error(401, site.cloud ? "access_denied" : "invalid_client", "Unauthorized");
        }
        return switch (form.getOrDefault("grant_type", "")) {
            case "client_credentials" ->
                site.cloud || form.containsKey("scope")
                        ? tokens(Caller.Means.OAUTH_SERVICE, null)
                        : error(400, "invalid_scope", "A scope is required.");
            case "refresh_token" ->
                site.cloud || REDIRECT_URI.equals(form.get("redirect_uri"))
                        ? refresh(form.getOrDefault("refresh_token", ""))
                        : invalidGrant();
            default -> error(400, "unsupported_grant_type", "The grant type is not supported.");
        };
    }

    private Response refresh(String presented) {
        RefreshToken token = refreshTokens.get(presented);
        Instant now = site.clock.instant();
        if (token == null) {
            return invalidGrant();
        }
        if (!now.isBefore(token.expires())) {
            if (token.retired() && site.has(Quirk.REFRESH_REUSE_REVOKES_GRANT)) {
                refreshTokens.values().removeIf(other -> other.grant() == token.grant());
            }
            return invalidGrant();
        }
        Instant leeway = now.plusSeconds(site.limit(Limit.REFRESH_LEEWAY_SECONDS));
        refreshTokens.replaceAll((text, other) -> other.grant() == token.grant() && !other.retired()
                ? new RefreshToken(other.grant(), leeway, true)
                : other);
        refreshes++;
        return tokens(Caller.Means.OAUTH_USER, newRefreshToken(token.grant()));
    }

    private Response tokens(Caller.Means means, @Nullable String refreshToken) {
        int seconds = site.limit(Limit.ACCESS_TOKEN_SECONDS);
        String accessToken = issue("access");
        accessTokens.put(
                accessToken, new AccessToken(means, site.clock.instant().plusSeconds(seconds)));
        return Response.ofJson(
                200,
                object(
                        "access_token",
                        accessToken,
                        "token_type",
                        site.cloud ? "Bearer" : "bearer",
                        "expires_in",
                        seconds,
                        "refresh_token",
                        refreshToken));
    }

    private String newRefreshToken(int grant) {
        String token = issue("refresh");
        refreshTokens.put(token, new RefreshToken(grant, site.clock.instant().plus(IDLE_LIFE), false));
        return token;
    }

    private String issue(String kind) {
        String token = "simulated-" + kind + "-" + Long.toHexString(Workload.mix(issued.size() + 1L));
        issued.add(token);
        return token;
    }

    private Response invalidGrant() {
        return error(site.cloud ? 403 : 400, "invalid_grant", "Unknown or invalid refresh token.");
    }

    private static Response error(int status, String code, String description) {
        return Response.ofJson(status, object("error", code, "error_description", description));
    }
}
