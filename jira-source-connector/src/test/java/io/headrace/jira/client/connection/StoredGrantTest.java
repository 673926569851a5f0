package io.headrace.jira.client.connection;

import static io.headrace.jira.client.Script.reply;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.headrace.ingest.IngestionResult;
import io.headrace.ingest.JobContext;
import io.headrace.ingest.Jobs;
import io.headrace.ingest.Receipt;
import io.headrace.jira.client.InProcessSite;
import io.headrace.jira.client.Script;
import io.headrace.jira.offsets.OffsetKeys;
import io.headrace.simulator.jira.JiraSimulator;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;
import okhttp3.FormBody;
import org.junit.jupiter.api.Test;

/** The offset of an OAuth grant as release 0.1.0 stored it. A refresh token works once, so a lost grant is final. */
class StoredGrantTest {
    private static final Map<String, String> KEY = Map.of("state", "oauth");

    /** The tokens stored-access and stored-refresh, due half an hour after the site's clock starts. */
    private static final String GRANT =
            "AeXsyH+sBwzdSv2dMXPwF1AYnQsGb8YevgDdx4CbsO7mr7/azBIeLiXl/bjE6N9mG/o0xtU6HWJBPZ3Z"
                    + "NBCEfdDo3auTMeLeSZWUzmZWilOgePGWSWj0ya8IgUOQBfh2Jd38GQ==";

    private final Script script = new Script()
            .always("/myself", reply(200, "{\"key\":\"someone\"}"))
            .always("/token", reply(200, "{\"access_token\":\"next-access\",\"refresh_token\":\"next-refresh\"}"));
    private final InProcessSite site = new InProcessSite(JiraSimulator.dataCenter());
    private final Map<Map<String, String>, Map<String, Object>> offsets =
            new HashMap<>(Map.of(KEY, Map.of("version", 1L, "grant", GRANT)));

    @Test
    void signsInWithTheStoredAccessToken() {
        assertThat(signIn()).isEqualTo("Bearer stored-access");
        assertThat(script.requestsTo("/token")).isEmpty();
    }

    @Test
    void spendsTheStoredRefreshTokenAndStoresItsSuccessorInTheSameForm() {
        site.clock.advance(Duration.ofMinutes(31));

        signIn();

        assertThat(offsets).containsOnlyKeys(KEY);
        assertThat(offsets.get(KEY)).containsOnlyKeys("version", "grant").containsEntry("version", 1L);
        assertThat(signIn()).isEqualTo("Bearer next-access");
        assertThat(script.requestsTo("/token"))
                .singleElement()
                .extracting(request -> ((FormBody) request.body()).value(1))
                .isEqualTo("stored-refresh");
    }

    @Test
    void refusesTheFormatOfALaterRelease() {
        offsets.put(KEY, Map.of("version", 2L, "grant", GRANT));

        assertThatThrownBy(this::signIn).hasMessageContaining("has format 2");
    }

    /** Starts a first task on a new worker, and returns the header with which it signed in. */
    private String signIn() {
        ConnectionSettings settings = InProcessSite.connection(site.settings(
                "jira.api.token", "",
                "jira.oauth.client.id", "client-id",
                "jira.oauth.client.secret", "client-secret",
                "jira.oauth.refresh.token", "configured-token"));
        TaskClient.open(settings, 1, firstTask(), site.newWorker(script), OffsetKeys.OAUTH)
                .site();
        var checks = script.requestsTo("/myself");
        return checks.get(checks.size() - 1).header("Authorization");
    }

    private Jobs firstTask() {
        JobContext context = fake(JobContext.class, (method, arguments) -> switch (method) {
            case "awaitRunning" -> null;
            case "checkpoint" -> fake(Receipt.class, (name, none) -> null);
            case "metrics" -> site.metrics;
            case "storedOffset" -> offsets.get(arguments[0]);
            case "emit" -> store((IngestionResult) arguments[0]);
            default -> throw new UnsupportedOperationException(method);
        });
        return fake(Jobs.class, (method, arguments) -> switch (method) {
            case "context" -> context;
            case "taskIndex" -> 0;
            case "closeOnStop" -> arguments[0];
            default -> null;
        });
    }

    private Receipt store(IngestionResult result) {
        offsets.put(result.stateKey(), result.offset());
        return fake(Receipt.class, (method, arguments) -> null);
    }

    private static <T> T fake(Class<T> type, BiFunction<String, Object[], Object> answer) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(),
                new Class<?>[] {type},
                (self, method, arguments) -> answer.apply(method.getName(), arguments)));
    }
}
