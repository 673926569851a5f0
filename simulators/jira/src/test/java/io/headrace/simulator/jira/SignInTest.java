package io.headrace.simulator.jira;

import static io.headrace.simulator.jira.Json.object;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SignInTest {
    private static final Request MYSELF = Request.get("/rest/api/2/myself");
    private static final String GATEWAY = "/ex/jira/" + OAuth.CLOUD_ID + "/rest/api/2/";

    private final Client cloud = Client.of(Deployment.CLOUD, 10);
    private final Client dataCenter = Client.of(Deployment.DATA_CENTER, 10);

    @Test
    void cloudServesADeadTokenAsAnonymousAndSaysSoOnlyInAHeader() {
        assertThat(cloud.search("created > 0").header("X-Seraph-LoginReason")).isEmpty();

        cloud.jira.accounts().revoke();

        Response search = cloud.search("created > 0");
        assertThat(Client.ids(search)).isEmpty();
        assertThat(search.header("X-Seraph-LoginReason")).isEqualTo("AUTHENTICATED_FAILED");
        assertThat(Client.ids(cloud.post("issue/bulkfetch", "issueIdsOrKeys", List.of("10000"))))
                .isEmpty();
        assertThat(cloud.get("myself").status()).isEqualTo(401);
    }

    @Test
    void dataCenterLocksAPasswordButNotATokenAfterThreeFailures() {
        JiraSimulator jira = dataCenter.jira;
        assertThat(IntStream.range(0, 3)
                        .map(attempt -> jira.handle(MYSELF.basic(Accounts.USERNAME, "wrong"))
                                .status()))
                .containsOnly(401);

        Response locked = jira.handle(MYSELF.basic(Accounts.USERNAME, Accounts.PASSWORD));

        assertThat(locked.header("X-Authentication-Denied-Reason")).startsWith("CAPTCHA_CHALLENGE");
        assertThat(jira.handle(MYSELF.bearer(Accounts.PERSONAL_TOKEN)).status()).isEqualTo(200);
        assertThat(jira.counters().failedLogins()).isEqualTo(4);
    }

    @Test
    void dataCenterServesABadTokenAsAnonymous() {
        Response search =
                dataCenter.jira.handle(Request.get("/rest/api/2/search").bearer("wrong"));

        assertThat(Client.ids(search)).isEmpty();
        assertThat(search.header("X-AUSERNAME")).isEqualTo("anonymous");
    }

    @Test
    void aScopedTokenWorksOnlyAtTheGatewayAndWithinItsScopes() {
        Request atGateway = Request.get(GATEWAY + "myself").basic(Accounts.EMAIL, Accounts.SCOPED_TOKEN);

        assertThat(cloud.jira
                        .handle(MYSELF.basic(Accounts.EMAIL, Accounts.SCOPED_TOKEN))
                        .status())
                .isEqualTo(401);
        assertThat(cloud.jira.handle(atGateway).status()).isEqualTo(200);
        cloud.jira.accounts().withholdScope("read:jira-user");
        assertThat(cloud.jira.handle(atGateway).text()).contains("scope does not match");
    }

    @Test
    void aRefreshTokenRotatesAndItsLateReuseEndsTheGrant() {
        String first = cloud.jira.oauth().grant();
        assertThat(refresh(first).status()).isEqualTo(200);
        String latest = refresh(first).json().path("refresh_token").asText();

        cloud.advance(Duration.ofMinutes(10));

        assertThat(refresh(first).json().path("error").asText()).isEqualTo("invalid_grant");
        assertThat(refresh(latest).status()).isEqualTo(403);
    }

    @Test
    void dataCenterWantsTheRedirectUriAndSpendsARefreshTokenAtOnce() {
        String form = "grant_type=refresh_token&client_id=" + OAuth.CLIENT_ID + "&client_secret=" + OAuth.CLIENT_SECRET
                + "&refresh_token=" + dataCenter.jira.oauth().grant();
        String complete = form + "&redirect_uri=" + URLEncoder.encode(OAuth.REDIRECT_URI, UTF_8);

        assertThat(Stream.of(form, complete, complete)
                        .map(body -> dataCenter
                                .jira
                                .handle(Request.of("POST", "/rest/oauth2/latest/token", Map.of(), body))
                                .status()))
                .containsExactly(400, 200, 400);
    }

    @Test
    void oauthPaysPointsUntilTheHourEndsAndItsTokenExpires() {
        cloud.jira.behaviour().limit(Limit.HOURLY_POINTS, 11);
        cloud.advance(Duration.ofMinutes(50));
        String token =
                refresh(cloud.jira.oauth().grant()).json().path("access_token").asText();
        Request search = Request.get(GATEWAY + "search/jql?jql=created%3E0").bearer(token);

        assertThat(cloud.jira.handle(search).header("RateLimit")).isEqualTo("\"global-app-quota\";r=0;t=600");
        assertThat(cloud.jira.counters().points()).isEqualTo(11);
        assertThat(cloud.jira.handle(search).headers())
                .containsEntry("Retry-After", "600")
                .containsEntry("X-RateLimit-Reset", "2026-06-15T13:00Z");
        assertThat(cloud.search("created > 0").status()).isEqualTo(200);
        cloud.advance(Duration.ofMinutes(10));
        assertThat(cloud.jira.handle(search).status()).isEqualTo(200);
        cloud.advance(Duration.ofMinutes(50));
        assertThat(cloud.jira.handle(search).status()).isEqualTo(401);
    }

    private Response refresh(String token) {
        Object body = object(
                "grant_type",
                "refresh_token",
                "client_id",
                OAuth.CLIENT_ID,
                "client_secret",
                OAuth.CLIENT_SECRET,
                "refresh_token",
                token);
        return cloud.jira.handle(Request.post("/oauth/token", new String(Json.bytes(body), UTF_8)));
    }
}
