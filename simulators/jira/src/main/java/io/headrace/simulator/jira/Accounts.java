package io.headrace.simulator.jira;

import static io.headrace.simulator.jira.Json.object;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.ZoneId;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** The one account that clients sign in with, and how Jira treats credentials that it does not accept. */
public final class Accounts {
    public static final String EMAIL = "connector@example.com";
    public static final String USERNAME = "connector";
    public static final String PASSWORD = "simulated-password";
    public static final String API_TOKEN = "simulated-api-token";
    public static final String PERSONAL_TOKEN = "simulated-personal-token";

    /** An API token that works only at Cloud's gateway. */
    public static final String SCOPED_TOKEN = "simulated-scoped-token";

    private static final String LOGIN_REASON = "X-Seraph-LoginReason";

    private final SiteState site;
    private final OAuth oauth;
    private final Set<String> withheldScopes = ConcurrentHashMap.newKeySet();
    private final AtomicInteger failedPasswords = new AtomicInteger();
    private volatile boolean revoked;
    private volatile boolean admin = true;
    private volatile boolean anonymousBrowsing;

    Accounts(SiteState site, OAuth oauth) {
        this.site = site;
        this.oauth = oauth;
    }

    /** Makes every password and token wrong. */
    public Accounts revoke() {
        revoked = true;
        return this;
    }

    public Accounts restore() {
        revoked = false;
        return this;
    }

    /** Clears the CAPTCHA, as a login by browser does. */
    public Accounts unlock() {
        failedPasswords.set(0);
        return this;
    }

    public Accounts admin(boolean administers) {
        admin = administers;
        return this;
    }

    /** Whether callers who are not signed in see what the account sees, or nothing. */
    public Accounts anonymousBrowsing(boolean allowed) {
        anonymousBrowsing = allowed;
        return this;
    }

    /** The zone in which the account's JQL dates are read. */
    public Accounts profileZone(ZoneId zone) {
        site.profileZone = zone;
        return this;
    }

    /** Takes a scope, such as {@code read:jira-user}, from scoped tokens and OAuth grants. */
    public Accounts withholdScope(String scope) {
        withheldScopes.add(scope);
        return this;
    }

    /** Who sent the request, which came to the site itself or through Cloud's gateway. */
    Caller identify(Request request, boolean throughGateway, List<String> scopes) {
        String authorization = request.header("Authorization");
        if (throughGateway) {
            return atGateway(authorization, scopes);
        }
        if (authorization.isEmpty()) {
            return anonymous(Map.of());
        }
        String basic = basic(authorization);
        if (site.cloud) {
            return !revoked && basic.equals(EMAIL + ":" + API_TOKEN)
                    ? signedIn(Caller.Means.SECRET)
                    : refused(Map.of(LOGIN_REASON, "AUTHENTICATED_FAILED"));
        }
        return basic.isEmpty() ? withToken(authorization) : withPassword(basic);
    }

    private Caller atGateway(String authorization, List<String> scopes) {
        Caller.Means means = basic(authorization).equals(EMAIL + ":" + SCOPED_TOKEN)
                ? Caller.Means.SCOPED_TOKEN
                : oauth.meansOf(authorization);
        if (revoked || means == Caller.Means.ANONYMOUS) {
            site.counters.loginFailed();
            throw new Refusal(Response.ofJson(401, object("code", 401, "message", "Unauthorized")));
        }
        if (!Collections.disjoint(withheldScopes, scopes)) {
            throw new Refusal(
                    Response.ofJson(401, object("code", 401, "message", "Unauthorized; scope does not match")));
        }
        return signedIn(means);
    }

    private Caller withToken(String authorization) {
        if (!revoked
                && (authorization.equals("Bearer " + PERSONAL_TOKEN)
                        || oauth.meansOf(authorization) != Caller.Means.ANONYMOUS)) {
            return signedIn(Caller.Means.SECRET);
        }
        Caller anonymous = refused(Map.of());
        if (!site.has(Quirk.BAD_TOKEN_IS_ANONYMOUS)) {
            throw new Refusal(Response.ofHtml(401, "Unauthorized (401)").with("X-AUSERNAME", "anonymous"));
        }
        return anonymous;
    }

    private Caller withPassword(String credentials) {
        if (failedPasswords.get() >= site.limit(Limit.LOGIN_ATTEMPTS)) {
            site.counters.loginFailed();
            throw new Refusal(Response.ofHtml(403, "Forbidden (403)")
                    .with(LOGIN_REASON, "AUTHENTICATION_DENIED")
                    .with(
                            "X-Authentication-Denied-Reason",
                            "CAPTCHA_CHALLENGE; login-url=" + site.baseUrl + "/login.jsp"));
        }
        if (!revoked
                && (credentials.equals(USERNAME + ":" + PASSWORD) || credentials.equals(EMAIL + ":" + API_TOKEN))) {
            failedPasswords.set(0);
            return signedIn(Caller.Means.SECRET);
        }
        failedPasswords.incrementAndGet();
        site.counters.loginFailed();
        throw new Refusal(Response.ofHtml(401, "Unauthorized (401)").with(LOGIN_REASON, "AUTHENTICATED_FAILED"));
    }

    private Caller signedIn(Caller.Means means) {
        return new Caller(
                means,
                true,
                admin,
                site.cloud
                        ? Map.of()
                        : Map.of(LOGIN_REASON, "OK", "X-AUSERNAME", site.people.name(0), "X-ANODEID", "node1"));
    }

    private Caller refused(Map<String, String> headers) {
        site.counters.loginFailed();
        return anonymous(headers);
    }

    private Caller anonymous(Map<String, String> cloudHeaders) {
        return new Caller(
                Caller.Means.ANONYMOUS,
                anonymousBrowsing,
                false,
                site.cloud ? cloudHeaders : Map.of("X-AUSERNAME", "anonymous"));
    }

    /** The user and secret of basic credentials, or empty text. */
    private static String basic(String authorization) {
        try {
            return authorization.startsWith("Basic ")
                    ? new String(Base64.getDecoder().decode(authorization.substring(6)), UTF_8)
                    : "";
        } catch (IllegalArgumentException e) {
            return "";
        }
    }
}
