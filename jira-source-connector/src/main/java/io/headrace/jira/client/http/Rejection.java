package io.headrace.jira.client.http;

import java.util.List;
import java.util.Optional;
import okhttp3.Response;

/**
 * A 4xx reply, or any reply that shows a failed sign-in. The caller finds out whether Jira refused this one request or
 * the credentials.
 */
public final class Rejection extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** What the reply's headers say of the sign-in. */
    public enum SignInStatus {
        NOT_QUESTIONED,
        REFUSED,
        LOCKED
    }

    public final int status;
    public final SignInStatus signIn;

    /** False for the page of a proxy or a firewall, which says nothing of the request or the credentials. */
    public final boolean fromJira;

    /** Whether Jira checked the credentials and counted a failed login, rather than overlooking them. */
    public final boolean refusesPassword;

    public final transient List<String> messages;
    /** The Authorization header that was sent. */
    public final transient Optional<String> sent;

    Rejection(Response response, SignInStatus signIn, List<String> messages, boolean fromJira) {
        super(
                "HTTP " + response.code() + (messages.isEmpty() ? "" : ": " + String.join(" ", messages)),
                null,
                false,
                false);
        this.status = response.code();
        this.sent = Optional.ofNullable(response.request().header("Authorization"));
        this.signIn = signIn;
        this.fromJira = fromJira;
        this.refusesPassword = signIn == SignInStatus.LOCKED
                || response.headers("X-Seraph-LoginReason").toString().contains("AUTHENTICATED_FAILED");
        this.messages = messages;
    }

    public boolean refusesCredentials() {
        return signIn != SignInStatus.NOT_QUESTIONED;
    }

    /** Whether Jira refused just this request, and said why. A proxy's error page has no such messages. */
    public boolean isPlainRefusal() {
        return !refusesCredentials() && status != 401 && !messages.isEmpty();
    }
}
