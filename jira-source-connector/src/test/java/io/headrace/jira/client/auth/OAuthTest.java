package io.headrace.jira.client.auth;

import static io.headrace.jira.client.Script.reply;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.headrace.jira.client.InProcessSite;
import io.headrace.jira.client.JiraRequest;
import io.headrace.jira.client.Refusal;
import io.headrace.jira.client.Script;
import io.headrace.jira.client.SignInFailure;
import io.headrace.jira.client.connection.ConnectionSettings;
import io.headrace.jira.client.connection.JiraClient;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.Limit;
import io.headrace.simulator.jira.OAuth;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.StringLength;
import org.apache.kafka.common.config.types.Password;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class OAuthTest {
    private static final JiraRequest FIELDS = JiraRequest.get("/rest/api/2/field");

    private final Script script = new Script();
    private final AtomicReference<String> offsets = new AtomicReference<>();
    private InProcessSite site = singleUseTokens(Deployment.CLOUD);

    @ParameterizedTest
    @EnumSource
    void clientCredentialsOutliveTheirAccessTokens(Deployment deployment) {
        site = singleUseTokens(deployment);
        JiraClient jira = site.client(settings(""), site.worker);
        assertThat(jira.site().metered()).isEqualTo(deployment == Deployment.CLOUD);

        site.clock.advance(Duration.ofHours(3));
        assertThat(jira.call(FIELDS)).isNotEmpty();
        assertThat(site.simulator.counters().failedLogins()).isZero();

        site.simulator.oauth().expireAccessTokens();
        assertThat(jira.call(FIELDS)).isNotEmpty();
        assertThat(script.requestsTo("/token")).hasSize(3);
    }

    @ParameterizedTest
    @EnumSource
    void singleUseRefreshTokensServeTwoTasksOnTwoWorkersThroughRestarts(Deployment deployment) {
        site = singleUseTokens(deployment);
        String configured = site.simulator.oauth().grant();
        for (int start = 1; start <= 3; start++) {
            JiraClient first = task(configured, true);
            JiraClient second = task(configured, false);
            for (int hour = 0; hour < 4; hour++) {
                first.verifyToken();
                assertThat(second.call(FIELDS)).isNotEmpty();
                site.clock.advance(Duration.ofMinutes(61));
            }
        }

        assertThat(site.simulator.oauth().refreshes()).isEqualTo(12);
        assertThat(offsets.get()).doesNotContain(site.simulator.oauth().issuedTokens());
    }

    @Test
    void aRestartSpendsNothingWhileTheStoredTokenIsFresh() {
        String configured = site.simulator.oauth().grant();
        task(configured, true).site();

        task(configured, true).site();

        assertThat(site.simulator.oauth().refreshes()).isEqualTo(1);
    }

    @Test
    void aGrantThatWasNotYetStoredIsStoredByTheNextTask() {
        ConnectionSettings settings =
                InProcessSite.connection(settings(site.simulator.oauth().grant()));
        GrantStore stopping = new Offsets(offsets, true) {
            @Override
            public void write(String sealed) {
                throw new CancellationException();
            }
        };
        assertThatThrownBy(JiraClient.retrying(settings, 1, site.metrics, stopping, site.worker)::site)
                .isInstanceOf(CancellationException.class);

        JiraClient.retrying(settings, 1, site.metrics, new Offsets(offsets, true), site.worker)
                .site();

        assertThat(offsets.get()).isNotNull();
        assertThat(site.simulator.oauth().refreshes()).isEqualTo(1);
    }

    @Test
    void aDeadGrantSaysHowToRenewItAndANewTokenWins() {
        JiraClient jira = task(site.simulator.oauth().grant(), true);
        jira.site();
        site.simulator.oauth().revokeGrants();

        assertThatExceptionOfType(SignInFailure.class)
                .isThrownBy(() -> jira.call(FIELDS))
                .withMessageContainingAll("invalid_grant", "Authorize the app again", "jira.oauth.refresh.token");
        assertThat(task(site.simulator.oauth().grant(), true).call(FIELDS)).isNotEmpty();
    }

    @Test
    void spendsNoTokenWhileItsSuccessorCannotBeStored() {
        ConnectionSettings settings =
                InProcessSite.connection(settings(site.simulator.oauth().grant()));
        GrantStore stoppedWhilePaused = new Offsets(offsets, true) {
            @Override
            public void awaitWritable() {
                throw new CancellationException();
            }
        };

        assertThatThrownBy(JiraClient.retrying(settings, 1, site.metrics, stoppedWhilePaused, site.worker)::site)
                .isInstanceOf(CancellationException.class);
        assertThat(script.requestsTo("/token")).isEmpty();
    }

    @Test
    void aSecondTaskTriesARefusedTokenAgain() {
        String configured = site.simulator.oauth().grant();
        task(configured, true).site();
        JiraClient second = task(configured, false);
        second.site();
        script.answer("/rest/", 4, reply(401, "{\"message\":\"Unauthorized\"}"));

        assertThat(second.call(FIELDS)).isNotEmpty();
        assertThat(site.clock.elapsed()).isLessThan(Duration.ofSeconds(10));
    }

    @Test
    void aValidTokenServesWhileTheTokenEndpointIsDown() {
        List<JiraClient> clients =
                List.of(task(site.simulator.oauth().grant(), true), site.client(settings(""), site.worker));
        clients.forEach(JiraClient::site);
        site.clock.advance(Duration.ofMinutes(31));
        script.always("/token", reply(503, ""));

        for (JiraClient jira : clients) {
            assertThat(jira.call(FIELDS)).isNotEmpty();
            assertThat(jira.call(FIELDS)).isNotEmpty();
        }

        assertThat(script.requestsTo("/token")).hasSize(4);
    }

    @Test
    void onlyTheFirstTaskEverSpendsTheToken() {
        JiraClient second = task(site.simulator.oauth().grant(), false);

        assertThatThrownBy(second::site).hasMessageContaining("first task");
        assertThat(script.requestsTo("/token")).isEmpty();
    }

    @Test
    void aMissingScopeIsARefusalAndSpendsNoToken() {
        JiraClient jira = task(site.simulator.oauth().grant(), true);
        jira.site();
        site.simulator.accounts().withholdScope("read:jira-work");

        assertThatExceptionOfType(Refusal.class)
                .isThrownBy(() -> jira.call(FIELDS))
                .withMessageContaining("scope");
        assertThat(site.simulator.oauth().refreshes()).isEqualTo(1);
    }

    @Test
    void waitsOutTheHourlyPoints() {
        site.simulator.behaviour().limit(Limit.HOURLY_POINTS, 300);
        JiraClient jira = task(site.simulator.oauth().grant(), true);

        for (int i = 0; i < 400; i++) {
            assertThat(jira.call(JiraRequest.get("/rest/api/2/project/ALPHA"))).isNotEmpty();
        }

        assertThat(site.clock.elapsed()).isGreaterThanOrEqualTo(Duration.ofHours(1));
    }

    @Test
    void aTokenThatExpiresDuringEveryPauseIsNoRefusal() {
        JiraClient jira = task(site.simulator.oauth().grant(), true);
        jira.site();
        for (int hour = 0; hour < 2; hour++) {
            script.answer("/field", 1, reply(429, "", "Retry-After", "3700"))
                    .answer("/field", 1, chain -> chain.proceed(chain.request()));
        }

        assertThat(jira.call(FIELDS)).isNotEmpty();
    }

    @Test
    void findsTheCloudIdAmongTheGrantedSites() {
        script.always("tenant_info", reply(404, ""));

        assertThat(site.client(settings(""), site.worker).call(FIELDS)).isNotEmpty();
    }

    @Test
    void aWrongSecretIsNamedAndNotQuoted() {
        Map<String, String> settings = settings("");
        settings.put("jira.oauth.client.secret", "mistyped-secret");
        script.always("/token", reply(401, "{\"error\":\"invalid_client\",\"message\":\"not mistyped-secret\"}"));

        assertThatExceptionOfType(SignInFailure.class)
                .isThrownBy(site.client(settings, site.worker)::site)
                .withMessageContaining("jira.oauth.client.secret")
                .withMessageNotContaining("mistyped-secret");
    }

    @Property(seed = "2", tries = 50)
    void aGrantOpensOnlyUnchangedAndUnderItsOwnSecret(
            @ForAll @CharRange(from = '!', to = '~') @StringLength(min = 1, max = 3000) String token,
            @ForAll long generation) {
        Password secret = new Password("secret");
        Password first = new Password("first");
        GrantCipher cipher = new GrantCipher("id", secret, first);
        Grant grant = new Grant(
                generation, new Password(token), Optional.of(new Password(token)), Instant.EPOCH, Instant.MAX);

        String sealed = cipher.seal(grant);

        assertThat(cipher.open(sealed)).contains(grant);
        assertThat(cipher.seal(grant)).isNotEqualTo(sealed);
        assertThat(cipher.open("AAAA" + sealed)).isEmpty();
        assertThat(cipher.open(token)).isEmpty();
        assertThat(new GrantCipher("id", new Password("other"), first).open(sealed))
                .isEmpty();
    }

    private InProcessSite singleUseTokens(Deployment deployment) {
        InProcessSite created = new InProcessSite(JiraSimulator.builder(deployment), script);
        created.simulator.behaviour().limit(Limit.REFRESH_LEEWAY_SECONDS, 0);
        return created;
    }

    private JiraClient task(String refreshToken, boolean first) {
        return JiraClient.retrying(
                InProcessSite.connection(settings(refreshToken)),
                5,
                site.metrics,
                new Offsets(offsets, first),
                site.newWorker(script));
    }

    private Map<String, String> settings(String refreshToken) {
        Map<String, String> settings = site.settings("jira.api.token", "", "jira.url", "https://site.invalid");
        settings.put("jira.oauth.client.id", OAuth.CLIENT_ID);
        settings.put("jira.oauth.client.secret", OAuth.CLIENT_SECRET);
        settings.put("jira.oauth.refresh.token", refreshToken);
        settings.put("jira.oauth.redirect.uri", OAuth.REDIRECT_URI);
        return settings;
    }

    private static class Offsets implements GrantStore {
        private final AtomicReference<String> stored;
        private final boolean writer;

        Offsets(AtomicReference<String> stored, boolean writer) {
            this.stored = stored;
            this.writer = writer;
        }

        @Override
        public boolean isWriter() {
            return writer;
        }

        @Override
        public Optional<String> read() {
            return Optional.ofNullable(stored.get());
        }

        @Override
        public void write(String sealed) {
            stored.set(sealed);
        }
    }
}
