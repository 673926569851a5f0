package io.headrace.sandbox.jira;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.sandbox.BlackBox;
import io.headrace.sandbox.Sandbox;
import io.headrace.sandbox.cluster.Connector;
import io.headrace.sandbox.cluster.Topic;
import io.headrace.sandbox.cluster.Worker;
import io.headrace.simulator.jira.Accounts;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.Limit;
import io.headrace.simulator.jira.OAuth;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The life of a connector with single-use refresh tokens, after which all that it wrote is searched for secrets. */
@BlackBox
class OAuthIT {
    private static final String WRONG_TOKEN = "mistyped-api-token";
    private static final String PSEUDONYM_KEY = "key-for-the-pseudonyms";

    private final List<Object> output = new ArrayList<>();

    @Test
    void rotationSurvivesARestartWithTwoTasksAndNoSecretGetsOut(Sandbox sandbox) throws IOException {
        SimulatedSite site =
                sandbox.closeLater(SimulatedSite.serve(JiraSimulator.cloud().issues(100)));
        JiraSimulator jira = site.jira();
        jira.behaviour().limit(Limit.REFRESH_LEEWAY_SECONDS, 0);
        Path secrets = Files.write(
                sandbox.directory().resolve("secrets.properties"),
                List.of(
                        "secret=" + OAuth.CLIENT_SECRET,
                        "first=" + jira.oauth().grant(),
                        "wrong=" + WRONG_TOKEN,
                        "key=" + PSEUDONYM_KEY));
        Worker worker = sandbox.startWorker(Sandbox.workerOptions()
                .exactlyOnce(false)
                .logLevel("DEBUG")
                .property("config.providers", "file")
                .property("config.providers.file.class", "org.apache.kafka.common.config.provider.FileConfigProvider"));
        Map<String, String> config = site.config(Map.of(
                "exactly.once.support", "requested",
                "tasks.max", "2",
                "poll.interval", "200ms",
                "personal.data", "pseudonymize",
                "personal.data.key", reference(secrets, "key"),
                "jira.gateway.url", site.server().url(),
                "jira.oauth.token.url", site.server().url() + "/oauth/token"));

        for (String refused : List.of("wrong", "unresolved")) {
            config.put("jira.api.token", reference(secrets, refused));
            Map<String, List<String>> errors = worker.validate(config);
            assertThat(errors).containsKey("jira.api.token");
            if (refused.equals("wrong")) {
                assertThat(errors).containsOnlyKeys("jira.api.token", "jira.url");
                assertThat(errors.get("jira.url")).singleElement().asString().startsWith("See jira.api.token: ");
            }
            output.add(errors);
        }

        config.putAll(Map.of(
                "jira.api.token",
                "",
                "jira.oauth.client.id",
                OAuth.CLIENT_ID,
                "jira.oauth.client.secret",
                reference(secrets, "secret"),
                "jira.oauth.refresh.token",
                reference(secrets, "first")));
        Connector connector = sandbox.create(worker, config);
        Topic issues = sandbox.stream("issues");
        connector.await("the load", () -> Mirror.of(issues, jira).isExact());
        connector.awaitRunning(2);
        assertThat(jira.oauth().refreshes()).isEqualTo(1);

        jira.oauth().expireAccessTokens();
        editEveryPageAndAwait(connector, issues, jira, "before the restart");
        connector.stop();
        worker.restart();
        jira.oauth().expireAccessTokens();
        connector.patch(Map.of("resend.id", "1"));
        connector.resume();
        editEveryPageAndAwait(connector, issues, jira, "after the restart");
        assertThat(jira.oauth().refreshes()).isEqualTo(3);

        jira.oauth().revokeGrants();
        assertThat(connector.awaitFailure()).contains("Authorize the app again");

        List<String> hidden = new ArrayList<>(jira.oauth().issuedTokens());
        hidden.addAll(List.of(OAuth.CLIENT_SECRET, WRONG_TOKEN, PSEUDONYM_KEY));
        hidden.add(Base64.getEncoder().encodeToString((Accounts.EMAIL + ":" + WRONG_TOKEN).getBytes(UTF_8)));
        String everything = everythingWritten(sandbox, worker, connector);
        assertThat(List.of("\"grant\"", "unrecoverable exception", "after the restart", "task-" + connector.name()))
                .allMatch(everything::contains);
        assertThat(hidden).noneMatch(everything::contains);
    }

    /** Both tasks have to read for this to end. */
    private static void editEveryPageAndAwait(Connector connector, Topic issues, JiraSimulator jira, String summary) {
        jira.truth().ids().stream()
                .filter(id -> id % 8 == 0)
                .forEach(id -> jira.site().edit(id, edit -> edit.summary(summary)));
        connector.await("the edits " + summary, () -> Mirror.of(issues, jira).isExact());
    }

    /** REST responses, the connector's topics, the worker's own three topics, and its log. */
    private String everythingWritten(Sandbox sandbox, Worker worker, Connector connector) {
        Stream.of("", "/config", "/tasks", "/status", "/offsets")
                .forEach(path -> output.add(worker.rest().get("/connectors/" + connector.name() + path)));
        Stream.of(
                        sandbox.name(),
                        "connect-" + worker.jvm().logFile().getParent().getFileName() + "-")
                .flatMap(prefix -> sandbox.broker().topicNames(prefix).stream())
                .forEach(name -> output.add(sandbox.topic(name).messages()));
        output.add(worker.jvm().log());
        return output.toString();
    }

    private static String reference(Path file, String key) {
        return "${file:" + file + ":" + key + "}";
    }
}
