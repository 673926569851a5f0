package io.headrace.jira.client.auth;

import io.headrace.jira.client.Timing;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import okhttp3.Interceptor;
import okio.ByteString;

/** What all clients in one worker's JVM know about sign-ins. It outlives tasks and validations. */
public final class SharedAuthState {
    private static final SharedAuthState CURRENT = new SharedAuthState(Timing.SYSTEM, List.of());

    private final Timing timing;
    private final List<Interceptor> interceptors;
    /** What became of each password that was tried, under a hash of it, its user and its site. */
    final Map<ByteString, PasswordAuthorization.Trial> passwords = new ConcurrentHashMap<>();
    /** The newest grant, under {@link GrantCipher#chain}. It is kept here since offsets show it up to a minute late. */
    final Map<ByteString, Grant> grants = new ConcurrentHashMap<>();

    /** State that is shared with no other worker, with a clock and a network that a test controls. */
    public SharedAuthState(Timing timing, List<Interceptor> interceptors) {
        this.timing = timing;
        this.interceptors = List.copyOf(interceptors);
    }

    public Timing timing() {
        return timing;
    }

    public List<Interceptor> interceptors() {
        return interceptors;
    }

    public static SharedAuthState current() {
        return CURRENT;
    }
}
