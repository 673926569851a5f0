package io.headrace.jira.client.connection;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.ingest.metrics.Metrics;
import io.headrace.jira.client.Budget;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.JiraRequest;
import io.headrace.jira.client.Purpose;
import io.headrace.jira.client.Refusal;
import io.headrace.jira.client.SignInFailure;
import io.headrace.jira.client.Site;
import io.headrace.jira.client.Unavailable;
import io.headrace.jira.client.auth.GrantStore;
import io.headrace.jira.client.auth.Handshake;
import io.headrace.jira.client.auth.Session;
import io.headrace.jira.client.auth.SharedAuthState;
import io.headrace.jira.client.discovery.Discovery;
import io.headrace.jira.client.discovery.ServerInfo;
import io.headrace.jira.client.http.JiraHttp;
import io.headrace.jira.client.http.Priority;
import io.headrace.jira.client.http.ServerClock;
import io.headrace.jira.client.http.Supervisor;
import java.io.InputStream;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import okhttp3.Interceptor;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;

/** The {@link Jira} of one task or one validation. Making it sends nothing: its first use finds the site and signs in. */
public final class JiraClient implements Jira, AutoCloseable {

    private final LazyConnection shared;
    private final Priority priority;
    private final Purpose purpose;

    private JiraClient(LazyConnection shared, Priority priority, Purpose purpose) {
        this.purpose = purpose;
        this.shared = shared;
        this.priority = priority;
    }

    /**
     * A client that retries until the stall timeout.
     *
     * @param slots its share of {@code max.concurrent.requests}
     */
    public static JiraClient retrying(
            ConnectionSettings settings, int slots, Metrics metrics, GrantStore grants, SharedAuthState worker) {
        return retrying(settings, slots, metrics, grants, worker, Supervisor.NONE);
    }

    static JiraClient retrying(
            ConnectionSettings settings,
            int slots,
            Metrics metrics,
            GrantStore grants,
            SharedAuthState worker,
            Supervisor supervisor,
            Interceptor... own) {
        Budget budget = new Budget(worker.timing());
        List<Interceptor> interceptors = Stream.of(List.of(own), List.of(budget.meter()), worker.interceptors())
                .flatMap(List::stream)
                .toList();
        JiraHttp http = JiraHttp.retrying(settings.network, slots, worker.timing(), interceptors, metrics, supervisor);
        return new JiraClient(
                new LazyConnection(settings, http, budget, grants, worker), Priority.NORMAL, Purpose.LIVE);
    }

    /** A client that fails quickly. It never spends a refresh token, so with one it can only {@link #locate}. */
    public static JiraClient forValidation(ConnectionSettings settings, SharedAuthState worker) {
        JiraHttp http = JiraHttp.failingFast(settings.network, worker.timing(), worker.interceptors());
        return new JiraClient(
                new LazyConnection(settings, http, new Budget(worker.timing()), GrantStore.NONE, worker),
                Priority.NORMAL,
                Purpose.LIVE);
    }

    /** Checks that a site answers at the address, without signing in. */
    public void locate() {
        shared.discover();
    }

    @Override
    public Site site() {
        return shared.connection().site();
    }

    @Override
    public <T> T call(JiraRequest request, Function<JsonNode, T> reader) {
        Session session = shared.connection().session();
        T result = budget().spend(
                        this,
                        purpose,
                        request,
                        shared.http::sleep,
                        (affordable, onReply) -> session.call(affordable, priority, reply -> {
                            onReply.accept(reply);
                            return reader.apply(reply);
                        }));
        if (clock().claimCheck()) {
            clock().correct(serverTime(session));
        }
        return result;
    }

    @Override
    public Jira urgent() {
        return new JiraClient(shared, Priority.URGENT, Purpose.LIVE);
    }

    @Override
    public Jira charging(Purpose other) {
        return new JiraClient(shared, priority, other);
    }

    @Override
    public Budget budget() {
        return shared.budget;
    }

    @Override
    public Instant now() {
        shared.connection();
        return clock().queryBound();
    }

    @Override
    public void verifySignIn() {
        shared.connection().session().verify(priority);
    }

    @Override
    public InputStream download(JiraRequest request) {
        Session session = shared.connection().session();
        return budget().spend(
                        this,
                        purpose,
                        request,
                        shared.http::sleep,
                        (same, onReply) -> session.download(same, priority));
    }

    /** Replaces a token that is due or revoked, even during a pause. */
    public void verifyToken() {
        shared.connection().session().verifyToken();
    }

    /** Cancels every request and every wait, at once. */
    @Override
    public void close() {
        shared.http.close();
    }

    private ServerClock clock() {
        return shared.http.clock();
    }

    private static Optional<Instant> serverTime(Session session) {
        try {
            return session.call(ServerInfo.REQUEST, Priority.URGENT, ServerInfo::of)
                    .time();
        } catch (Refusal refusal) {
            return Optional.empty();
        }
    }

    /** What a client shares with its views. It connects once, and a failure to do so is final. */
    private static final class LazyConnection {
        private final ConnectionSettings settings;
        private final JiraHttp http;
        private final Budget budget;
        private final GrantStore grants;
        private final SharedAuthState worker;
        private volatile Handshake.@Nullable Connection connection;
        private @Nullable ConnectException failure;

        LazyConnection(
                ConnectionSettings settings, JiraHttp http, Budget budget, GrantStore grants, SharedAuthState worker) {
            this.budget = budget;
            this.worker = worker;
            this.settings = settings;
            this.http = http;
            this.grants = grants;
        }

        Discovery.Found discover() {
            return new Discovery(http, settings.url).find();
        }

        Handshake.Connection connection() {
            Handshake.Connection open = connection;
            return open != null ? open : connect();
        }

        private Handshake.Connection signIn(Discovery.Found found) {
            return new Handshake(settings.credentials, settings.gateway, worker, http, found).connect(grants);
        }

        private synchronized Handshake.Connection connect() {
            if (failure != null) {
                throw failure;
            }
            try {
                if (connection == null) {
                    Discovery.Found found = discover();
                    // The guess may be wrong because of an outage, so each new try looks for the site again.
                    connection = found.isGuess()
                            ? http.retries().asWhole("Signing in to " + found.base(), () -> signIn(discover()))
                            : signIn(found);
                }
                return connection;
            } catch (SignInFailure | Unavailable e) {
                failure = e;
                throw e;
            }
        }
    }
}
