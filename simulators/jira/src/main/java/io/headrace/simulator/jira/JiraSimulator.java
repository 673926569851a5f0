package io.headrace.simulator.jira;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Clock;
import java.util.function.Consumer;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLServerSocket;
import org.jspecify.annotations.Nullable;

/** A stateful stand-in for one Jira site. It needs no thread until it is served. */
public final class JiraSimulator {
    private static final int BACKLOG = 128;

    private final SiteState state;
    private final Site site;
    private final OAuth oauth;
    private final Accounts accounts;
    private final Dispatcher dispatcher;

    private JiraSimulator(Builder options) {
        state = new SiteState(options);
        site = new Site(state);
        oauth = new OAuth(state);
        accounts = new Accounts(state, oauth);
        dispatcher = new Dispatcher(state, accounts, oauth);
        if (options.recorded != null) {
            new Recordings(state).load(options.recorded);
        }
    }

    public static Builder builder(Deployment deployment) {
        return new Builder(deployment);
    }

    public static Builder cloud() {
        return builder(Deployment.CLOUD);
    }

    public static Builder dataCenter() {
        return builder(Deployment.DATA_CENTER);
    }

    public Response handle(Request request) {
        return dispatcher.handle(request);
    }

    /** Runs before each request, on its thread and outside the site's lock. It may edit the site or throw. */
    public void beforeRequest(Consumer<Request> hook) {
        dispatcher.beforeRequest(hook);
    }

    /** Forgets the points spent so far, as the start of an hour does. */
    public void renewPoints() {
        dispatcher.renewPoints();
    }

    /** Serves on a free port of the loopback address. */
    public JiraServer serve() {
        return serve(InetAddress.getLoopbackAddress(), 0);
    }

    public JiraServer serve(InetAddress address, int port) {
        return serve(chosen -> new ServerSocket(chosen, BACKLOG, address), port);
    }

    public JiraServer serveTls(SSLContext context, boolean needsClientCertificate) {
        return serve(
                port -> {
                    SSLServerSocket listener = (SSLServerSocket) context.getServerSocketFactory()
                            .createServerSocket(port, BACKLOG, InetAddress.getLoopbackAddress());
                    listener.setNeedClientAuth(needsClientCertificate);
                    return listener;
                },
                0);
    }

    public SiteObjects objects() {
        return new SiteObjects(this);
    }

    public Slas slas() {
        return state.slas;
    }

    public Media media() {
        return state.media;
    }

    public Deployment deployment() {
        return state.deployment;
    }

    /** The address that the site's own links start with. */
    public String baseUrl() {
        return state.baseUrl;
    }

    public Site site() {
        return site;
    }

    public Catalogue catalogue() {
        return state.catalogue;
    }

    public People people() {
        return state.people;
    }

    public Truth truth() {
        return new Truth(state);
    }

    public Behaviour behaviour() {
        return state.behaviour;
    }

    public Faults faults() {
        return state.faults;
    }

    public Accounts accounts() {
        return accounts;
    }

    public OAuth oauth() {
        return oauth;
    }

    public Counters counters() {
        return state.counters;
    }

    SiteState state() {
        return state;
    }

    private JiraServer serve(Listeners listeners, int port) {
        try {
            JiraServer server = new JiraServer(listeners.open(port), state.contextPath, this::handle);
            state.baseUrl = server.url();
            if (state.cloud) {
                JiraServer media = new JiraServer(listeners.open(0), "", state.media::handle).start();
                state.media.servedAt(media.url());
                server.onClose(media::close);
            }
            return server.start();
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot listen on port " + port + ": " + e.getMessage(), e);
        }
    }

    private interface Listeners {
        ServerSocket open(int port) throws IOException;
    }

    /** What a site holds at first: by default, the standard projects and no issues. */
    public static final class Builder {
        final Deployment deployment;
        Clock clock = Clock.systemUTC();
        long seed;
        int issues;
        int idStep = 1;
        int tiedIssues;
        int customFields;
        int textBytes = 400;
        boolean markedPeople;
        String contextPath = "";

        @Nullable
        Path recorded;

        private Builder(Deployment deployment) {
            this.deployment = deployment;
        }

        public Builder clock(Clock source) {
            clock = source;
            return this;
        }

        public Builder seed(long value) {
            seed = value;
            return this;
        }

        /** Generates this many issues of the standard workload, all more than two days old. */
        public Builder issues(int count) {
            issues = count;
            return this;
        }

        /** The distance between the ids of generated issues. */
        public Builder idStep(int step) {
            idStep = step;
            return this;
        }

        /** Gives the first so many generated issues one and the same {@code created} and {@code updated}. */
        public Builder tiedIssues(int count) {
            tiedIssues = count;
            return this;
        }

        /** Gives every generated issue a value in this many custom fields. */
        public Builder customFields(int count) {
            customFields = count;
            return this;
        }

        /** The rough size of a generated description. */
        public Builder textBytes(int size) {
            textBytes = size;
            return this;
        }

        /** Puts {@link People#MARK} in every name, id and address, and mentions people in all generated text. */
        public Builder markedPeople() {
            markedPeople = true;
            return this;
        }

        /** As in {@code /jira}. */
        public Builder contextPath(String path) {
            contextPath = path;
            return this;
        }

        /** Serves the issues in the {@code issue-*.json} and {@code search-*.json} files under a folder. */
        public Builder recorded(Path folder) {
            recorded = folder;
            return this;
        }

        public JiraSimulator build() {
            return new JiraSimulator(this);
        }
    }
}
