package io.headrace.jira.client;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.ingest.Jobs;
import io.headrace.ingest.Partition;
import io.headrace.ingest.metrics.Metrics;
import java.io.InputStream;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;

/** The {@link Jira} of one task or one validation. Making it sends nothing: its first use finds the site and signs in. */
public final class JiraClient implements Jira, AutoCloseable {
    /** Connect's REST API gives up on a validation after 90 seconds. */
    private static final Duration VALIDATION_TIMEOUT = Duration.ofSeconds(15);

    private final Link link;
    private final Priority lane;

    private JiraClient(Link link, Priority lane) {
        this.link = link;
        this.lane = lane;
    }

    /**
     * A task's client, closed when the task stops. It waits out faults, and keeps a rotating token in the offsets.
     *
     * @param slots the task's share of {@code max.concurrent.requests}
     */
    public static JiraClient forTask(ConnectionSettings settings, int slots, Jobs jobs, SharedAuthState worker) {
        JiraClient client = jobs.closeOnStop(
                patient(settings, slots, jobs.context().metrics(), new OffsetGrantStore(jobs), worker));
        if (settings.rotatesToken() && jobs.taskIndex() == 0) {
            jobs.streaming(Partition.named("oauth"), new TokenKeeper(client));
        }
        return client;
    }

    /** A client that waits out faults. */
    static JiraClient patient(
            ConnectionSettings settings, int slots, Metrics metrics, GrantStore grants, SharedAuthState worker) {
        Gate gate = new Gate(worker.timing, slots, settings.spacing(slots));
        Duration timeout = Collections.min(List.of(settings.requestTimeout, settings.stallTimeout()));
        Wire wire = Wire.open(settings, worker, gate, timeout, settings.stallTimeout(), metrics);
        return new JiraClient(new Link(settings, wire, grants), Priority.NORMAL);
    }

    /** A client that fails quickly. It never spends a refresh token, so with one it can only {@link #locate}. */
    public static JiraClient forValidation(ConnectionSettings settings, SharedAuthState worker) {
        Gate gate = new Gate(worker.timing, settings.maxConcurrentRequests(), Duration.ZERO);
        Duration timeout = Collections.min(List.of(settings.requestTimeout, VALIDATION_TIMEOUT));
        Wire wire = Wire.open(settings, worker, gate, timeout, Duration.ZERO, new Metrics(Clock.systemUTC()));
        return new JiraClient(new Link(settings, wire, GrantStore.NONE), Priority.NORMAL);
    }

    /** Checks that a site answers at the address, without signing in. */
    public void locate() {
        link.discover();
    }

    @Override
    public Site site() {
        return link.connection().site();
    }

    @Override
    public <T> T call(JiraRequest request, Function<JsonNode, T> reader) {
        return link.connection().session().call(request, lane, reader);
    }

    @Override
    public Jira urgent() {
        return new JiraClient(link, Priority.URGENT);
    }

    @Override
    public Instant now() {
        link.connection();
        return link.wire.now();
    }

    @Override
    public void verifySignIn() {
        link.connection().session().verify(lane);
    }

    @Override
    public InputStream download(JiraRequest request) {
        return link.connection().session().download(request, lane);
    }

    /** Replaces a token that is due or revoked, even during a pause. */
    void verifyToken() {
        link.connection().session().verifyToken();
    }

    /** Cancels every request and every wait, at once. */
    @Override
    public void close() {
        link.wire.transport().close();
    }

    /** What the views of one client share. It connects once, and a failure to do so is final. */
    private static final class Link {
        private final ConnectionSettings settings;
        private final Wire wire;
        private final GrantStore grants;
        private volatile Handshake.@Nullable Connection connection;
        private @Nullable ConnectException failure;

        Link(ConnectionSettings settings, Wire wire, GrantStore grants) {
            this.settings = settings;
            this.wire = wire;
            this.grants = grants;
        }

        Discovery.Found discover() {
            return new Discovery(wire, settings.url).find();
        }

        Handshake.Connection connection() {
            Handshake.Connection open = connection;
            return open != null ? open : connect();
        }

        private synchronized Handshake.Connection connect() {
            if (failure != null) {
                throw failure;
            }
            try {
                if (connection == null) {
                    connection = new Handshake(settings, wire, discover()).connect(grants);
                }
                return connection;
            } catch (SignInFailure | Unavailable e) {
                failure = e;
                throw e;
            }
        }
    }
}
