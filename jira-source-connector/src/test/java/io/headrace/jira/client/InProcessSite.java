package io.headrace.jira.client;

import io.headrace.ingest.connect.JobSettings;
import io.headrace.ingest.metrics.Metrics;
import io.headrace.jira.client.auth.GrantStore;
import io.headrace.jira.client.auth.SharedAuthState;
import io.headrace.jira.client.connection.ConnectionSettings;
import io.headrace.jira.client.connection.JiraClient;
import io.headrace.simulator.jira.Accounts;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.OAuth;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.Interceptor;
import okhttp3.Protocol;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okhttp3.ResponseBody;
import okio.Buffer;
import okio.Okio;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;

/** A simulated site and real clients of it, with no socket, no thread and no waiting. */
public final class InProcessSite {
    private static final ConfigDef DEFINITION = ConnectionSettings.define(new ConfigDef())
            .define(JobSettings.define(new ConfigDef()).configKeys().get(JobSettings.STALL_TIMEOUT));

    public final SiteClock clock;
    public final JiraSimulator simulator;
    public final SharedAuthState worker;
    public final Metrics metrics;

    /** Builds the site on a clock of its own. The interceptors stand between the clients and the site. */
    public InProcessSite(JiraSimulator.Builder site, Interceptor... between) {
        clock = new SiteClock();
        simulator = site.clock(clock).build();
        metrics = new Metrics(clock);
        worker = newWorker(between);
    }

    /** Another worker on the same clock, which has seen nothing yet. */
    public SharedAuthState newWorker(Interceptor... between) {
        List<Interceptor> interceptors = new ArrayList<>(List.of(between));
        interceptors.add(answeringFrom(simulator));
        return new SharedAuthState(clock, interceptors);
    }

    /** The address and a good sign-in, followed by these keys and values. An empty value unsets a key. */
    public Map<String, String> settings(String... overrides) {
        Map<String, String> settings = new HashMap<>(Map.of("jira.url", simulator.baseUrl()));
        settings.putAll(signIn(simulator));
        for (int i = 0; i < overrides.length; i += 2) {
            settings.put(overrides[i], overrides[i + 1]);
        }
        return settings;
    }

    public JiraClient client(String... overrides) {
        return client(settings(overrides), worker);
    }

    public JiraClient client(Map<String, String> settings, SharedAuthState in) {
        ConnectionSettings connection = connection(settings);
        return JiraClient.retrying(connection, connection.maxConcurrentRequests(), metrics, GrantStore.NONE, in);
    }

    public static ConnectionSettings connection(Map<String, String> settings) {
        return ConnectionSettings.from(new AbstractConfig(DEFINITION, settings, false));
    }

    /** Keys and values that replace the usual sign-in by OAuth's client credentials. */
    public static String[] throughOAuth() {
        return new String[] {
            "jira.username",
            "",
            "jira.api.token",
            "",
            "jira.oauth.client.id",
            OAuth.CLIENT_ID,
            "jira.oauth.client.secret",
            OAuth.CLIENT_SECRET
        };
    }

    public static Map<String, String> signIn(JiraSimulator simulator) {
        return simulator.deployment() == Deployment.CLOUD
                ? Map.of("jira.username", Accounts.EMAIL, "jira.api.token", Accounts.API_TOKEN)
                : Map.of("jira.api.token", Accounts.PERSONAL_TOKEN);
    }

    /** Answers every request, whatever its host, so that none leaves the process. */
    public static Interceptor answeringFrom(JiraSimulator simulator) {
        return chain -> {
            var request = simulated(chain.request());
            boolean toMedia = chain.request().url().host().equals("media.invalid");
            var answer = toMedia ? simulator.media().handle(request) : simulator.handle(request);
            return new Response.Builder()
                    .request(chain.request())
                    .protocol(Protocol.HTTP_1_1)
                    .code(answer.status())
                    .message("")
                    .headers(Headers.of(answer.headers()))
                    .body(ResponseBody.create(Okio.buffer(Okio.source(answer.stream())), null, -1))
                    .build();
        };
    }

    private static io.headrace.simulator.jira.Request simulated(Request request) throws IOException {
        Map<String, String> headers = new HashMap<>();
        request.headers().names().forEach(name -> headers.put(name, request.header(name)));
        Buffer text = new Buffer();
        RequestBody body = request.body();
        if (body != null) {
            body.writeTo(text);
            headers.put("Content-Type", String.valueOf(body.contentType()));
        }
        HttpUrl url = request.url();
        String target = url.encodedPath() + (url.encodedQuery() == null ? "" : "?" + url.encodedQuery());
        return io.headrace.simulator.jira.Request.of(request.method(), target, headers, text.readUtf8());
    }
}
