package io.headrace.jira.client.auth;

import static io.headrace.jira.client.Script.reply;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.headrace.jira.client.InProcessSite;
import io.headrace.jira.client.JiraRequest;
import io.headrace.jira.client.Refusal;
import io.headrace.jira.client.Script;
import io.headrace.jira.client.SignInFailure;
import io.headrace.jira.client.connection.JiraClient;
import io.headrace.simulator.jira.Accounts;
import io.headrace.simulator.jira.Fault;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.OAuth;
import io.headrace.simulator.jira.Quirk;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class SignInTest {
    private static final JiraRequest FIELDS = JiraRequest.get("/rest/api/2/field");

    private final Script script = new Script();

    @ParameterizedTest
    @EnumSource
    void aTokenThatDiesFailsTheNextCallAlthoughJiraAnswers200(io.headrace.simulator.jira.Deployment deployment) {
        InProcessSite site = new InProcessSite(JiraSimulator.builder(deployment).issues(3));
        JiraClient jira = site.client();
        JiraRequest search = JiraRequest.post(jira.site().isCloud() ? "/rest/api/2/search/jql" : "/rest/api/2/search")
                .with("jql", "created >= 0");
        assertThat(jira.call(search).path("issues")).hasSize(3);

        site.simulator.accounts().revoke();

        assertThatExceptionOfType(SignInFailure.class)
                .isThrownBy(() -> jira.call(search))
                .withMessageContainingAll("anonymous", "jira.api.token", "expired");
        assertThatThrownBy(jira::verifySignIn).isInstanceOf(SignInFailure.class);
        assertThat(site.simulator.counters().failedLogins()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void refusesAWrongPersonalToken(boolean servedAsAnonymous) {
        InProcessSite site = new InProcessSite(JiraSimulator.dataCenter());
        site.simulator.behaviour().set(Quirk.BAD_TOKEN_IS_ANONYMOUS, servedAsAnonymous);

        assertThatExceptionOfType(SignInFailure.class)
                .isThrownBy(site.client("jira.api.token", "wrong-token")::site)
                .withMessageContaining("personal access token")
                .withMessageNotContaining("wrong-token");
    }

    @Test
    void triesAWrongPasswordOnceForAllTasksAndValidations() {
        InProcessSite site = new InProcessSite(JiraSimulator.dataCenter());

        List<CompletableFuture<Throwable>> failures = Stream.generate(() -> withPassword(site, "wrong"))
                .limit(8)
                .map(jira -> CompletableFuture.supplyAsync(
                        () -> catchThrowable(() -> jira.call(FIELDS)), task -> new Thread(task).start()))
                .toList();

        assertThat(failures)
                .extracting(CompletableFuture::join)
                .allMatch(failure -> failure instanceof SignInFailure refused
                        && refused.key().equals("jira.password"));
        assertThat(site.simulator.counters().failedLogins()).isEqualTo(1);
        assertThat(withPassword(site, Accounts.PASSWORD).call(FIELDS)).isNotEmpty();
    }

    @Test
    void triesAPasswordAgainAfterTenMinutes() {
        InProcessSite site = new InProcessSite(JiraSimulator.dataCenter());
        JiraClient running = withPassword(site, Accounts.PASSWORD);
        running.site();
        site.simulator.accounts().revoke();
        assertThatThrownBy(() -> running.call(FIELDS)).isInstanceOf(SignInFailure.class);
        site.simulator.accounts().restore();

        assertThatThrownBy(withPassword(site, Accounts.PASSWORD)::site).hasMessageContaining("10 minutes");
        site.clock.advance(Duration.ofMinutes(10));

        assertThat(withPassword(site, Accounts.PASSWORD).call(FIELDS)).isNotEmpty();
        assertThat(site.simulator.counters().failedLogins()).isEqualTo(1);
    }

    @Test
    void explainsTheCaptcha() {
        InProcessSite site = new InProcessSite(JiraSimulator.dataCenter());
        Stream.of("a", "b", "c")
                .forEach(guess ->
                        assertThatThrownBy(withPassword(site, guess)::site).isInstanceOf(SignInFailure.class));

        assertThatThrownBy(withPassword(site, Accounts.PASSWORD)::site).hasMessageContainingAll("CAPTCHA", "browser");
    }

    @Test
    void readsAnonymouslyOnlyWhereSomethingIsPublic() {
        InProcessSite site = new InProcessSite(JiraSimulator.cloud(), script);
        String[] anonymous = {"jira.username", "", "jira.api.token", ""};
        assertThatThrownBy(site.client(anonymous)::site).hasMessageContaining("nothing to anonymous visitors");

        site.simulator.accounts().anonymousBrowsing(true);
        JiraClient jira = site.client(anonymous);
        jira.verifySignIn();

        site.simulator.accounts().anonymousBrowsing(false);
        assertThatThrownBy(jira::verifySignIn).isInstanceOf(SignInFailure.class);

        assertThat(script.requests).allMatch(request -> request.header("Authorization") == null);
    }

    @Test
    void a401IsAMissingPermissionOnlyWhileTheSignInHolds() {
        InProcessSite site = new InProcessSite(JiraSimulator.cloud(), script);
        JiraClient jira = site.client("max.concurrent.requests", "1");
        script.always("/field", reply(401, "{\"errorMessages\":[\"Only for administrators.\"]}"));

        assertThatExceptionOfType(Refusal.class)
                .isThrownBy(() -> jira.call(FIELDS))
                .matches(refusal -> refusal.messages().equals(List.of("Only for administrators.")));

        script.always("/myself", reply(401, ""));
        assertThatThrownBy(() -> jira.call(FIELDS)).isInstanceOf(SignInFailure.class);
    }

    @Test
    void aProxys404WhileJiraIsDownIsNoRefusal() {
        InProcessSite site = new InProcessSite(JiraSimulator.dataCenter(), script);
        JiraClient jira = site.client();
        jira.site();
        script.answer("/rest", 5, reply(404, "<html>No backend</html>"));

        assertThat(jira.call(FIELDS)).isNotEmpty();
    }

    @Test
    void aStartingNodeThatKnowsNobodyIsNoFailedSignIn() {
        InProcessSite site = new InProcessSite(JiraSimulator.dataCenter(), script);
        script.answer("/field", 2, reply(503, "", "X-AUSERNAME", "anonymous"));

        assertThat(site.client().call(FIELDS)).isNotEmpty();
    }

    @Test
    void findsTheGatewayForAScopedToken() {
        InProcessSite site = new InProcessSite(JiraSimulator.cloud(), script);
        site.simulator.faults().add(Fault.status(502).on("myself"));

        JiraClient jira = site.client("jira.url", "https://site.invalid", "jira.api.token", Accounts.SCOPED_TOKEN);

        assertThat(jira.call(FIELDS)).isNotEmpty();
        assertThat(script.requestsTo("/field").get(0).url())
                .hasToString("https://api.atlassian.com/ex/jira/" + OAuth.CLOUD_ID + "/rest/api/2/field");
        assertThat(jira.site()).isEqualTo(site.client().site());
    }

    @Test
    void takesTheGatewayAsTheAddress() {
        InProcessSite site = new InProcessSite(JiraSimulator.cloud());
        String gateway = "https://gateway.invalid/ex/jira/" + OAuth.CLOUD_ID + "/rest/api/3";

        assertThat(site.client("jira.url", gateway, "jira.api.token", Accounts.SCOPED_TOKEN)
                        .site())
                .isEqualTo(site.client().site());
    }

    @Test
    void namesTheScopesThatATokenLacks() {
        InProcessSite site = new InProcessSite(JiraSimulator.cloud());
        site.simulator.accounts().withholdScope("read:jira-user");

        assertThatThrownBy(
                        site.client("jira.url", "https://site.invalid", "jira.api.token", Accounts.SCOPED_TOKEN)::site)
                .hasMessageContainingAll("scope does not match", "read:jira-user");
    }

    @Test
    void neverOffersTheTokenOfAStandInToAtlassian() {
        InProcessSite site = new InProcessSite(JiraSimulator.cloud(), script);

        assertThatThrownBy(site.client("jira.url", "http://127.0.0.1:8080", "jira.api.token", "wrong")::site)
                .isInstanceOf(SignInFailure.class);
        assertThat(script.requestsTo("atlassian.com")).isEmpty();
    }

    private static JiraClient withPassword(InProcessSite site, String password) {
        return site.client("jira.api.token", "", "jira.username", Accounts.USERNAME, "jira.password", password);
    }
}
