package io.headrace.jira.client;

import java.util.List;
import java.util.Optional;
import okhttp3.Response;

/** A 4xx reply, or any reply that shows a failed sign-in, before it is known which of the two it means. */
final class Rejection extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** What the reply's headers say of the sign-in. */
    enum SignIn {
        NOT_QUESTIONED,
        REFUSED,
        LOCKED
    }

    final int status;
    final SignIn signIn;
    final transient List<String> messages;
    /** The Authorization header that was sent. */
    final transient Optional<String> sent;

    Rejection(Response response, SignIn signIn, List<String> messages) {
        super(
                "HTTP " + response.code() + (messages.isEmpty() ? "" : ": " + String.join(" ", messages)),
                null,
                false,
                false);
        this.status = response.code();
        this.sent = Optional.ofNullable(response.request().header("Authorization"));
        this.signIn = signIn;
        this.messages = messages;
    }

    boolean refusesCredentials() {
        return signIn != SignIn.NOT_QUESTIONED;
    }

    /** Whether Jira itself plainly turned down this one request. A proxy's error page has no messages. */
    boolean isPlainRefusal() {
        return !refusesCredentials() && status != 401 && !messages.isEmpty();
    }
}
