package io.headrace.jira.client.discovery;

import static io.headrace.jira.client.Script.reply;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.headrace.jira.client.Deployment;
import io.headrace.jira.client.InProcessSite;
import io.headrace.jira.client.Script;
import io.headrace.jira.client.Site;
import io.headrace.jira.client.Unavailable;
import io.headrace.jira.client.connection.JiraClient;
import io.headrace.jira.client.http.Addresses;
import io.headrace.simulator.jira.Fault;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.Quirk;
import java.time.Duration;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DiscoveryTest {
    private final Script script = new Script();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "/",
                "/browse/ALPHA-1?focusedCommentId=1#comment",
                "/jira/software/c/projects/ALPHA/boards/1",
                "/jira/your-work",
                "/issues/?jql=project%20%3D%20ALPHA",
                "/rest/api/3/",
                "/jira"
            })
    void findsCloudFromAnyOfItsPages(String page) {
        InProcessSite site = new InProcessSite(JiraSimulator.cloud());
        String address = site.simulator.baseUrl();

        Site found = site.client("jira.url", " " + address + page + " ").site();

        assertThat(found.deployment()).isEqualTo(Deployment.CLOUD);
        assertThat(found.address()).isEqualTo(address);
        assertThat(found.identity()).isEqualTo(site.client().site().identity());
        assertThat(found.metered()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "/jira, /secure/Dashboard.jspa",
        "/jira, /browse/ALPHA-1",
        "/jira, /login.jsp;jsessionid=1A",
        "/tools/jira, /projects/ALPHA/summary",
        "/issues, /browse/ALPHA-1",
        "/issues, /issues/?filter=10000",
        "/tracker, /some/page/of/an/app"
    })
    void keepsTheContextPathOfDataCenter(String contextPath, String page) {
        InProcessSite site = new InProcessSite(JiraSimulator.dataCenter().contextPath(contextPath), script);

        Site found = site.client("jira.url", site.simulator.baseUrl() + page).site();

        assertThat(found.deployment()).isEqualTo(Deployment.DATA_CENTER);
        assertThat(found.address()).endsWith(contextPath);
        assertThat(script.requests)
                .filteredOn(request -> request.header("Authorization") != null)
                .isNotEmpty()
                .allMatch(request -> request.url().encodedPath().startsWith(contextPath + "/rest/api/2/"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"<https://jira.example.invalid>", "\"https://jira.example.invalid\"", "'jira.example.invalid'"})
    void anAddressMayBePastedWithItsQuotes(String pasted) {
        assertThat(Addresses.HTTPS.parse("jira.url", pasted)).isEqualTo(HttpUrl.get("https://jira.example.invalid"));
    }

    @Test
    void aBareHostMeansHttps() {
        assertThat(Addresses.HTTPS.parse("jira.url", "Jira.Example.invalid:8443/jira"))
                .isEqualTo(HttpUrl.get("https://jira.example.invalid:8443/jira"));
        assertThatThrownBy(() -> Addresses.HTTPS.parse("jira.url", "ftp://example.invalid"))
                .hasMessageContaining("http or https");
    }

    @Test
    void findsASiteThatSaysNothingBeforeASignIn() {
        InProcessSite site = new InProcessSite(JiraSimulator.dataCenter().contextPath("/jira"));
        site.simulator.behaviour().set(Quirk.SERVER_INFO_NEEDS_LOGIN, true);

        assertThat(site.client("jira.url", site.simulator.baseUrl() + "/browse/ALPHA-1")
                        .site()
                        .address())
                .isEqualTo(site.simulator.baseUrl());
    }

    @Test
    void namesAMissingContextPath() {
        InProcessSite site = new InProcessSite(JiraSimulator.dataCenter().contextPath("/jira"));

        assertThatThrownBy(site.client("jira.url", "http://127.0.0.1/jria")::site)
                .isInstanceOf(Unavailable.class)
                .hasMessageContainingAll("jira.url", "context path", "HTTP 404");
    }

    @Test
    void outlastsAMaintenancePageAtTheStart() {
        InProcessSite site = new InProcessSite(JiraSimulator.dataCenter().contextPath("/jira"));
        site.simulator.faults().add(Fault.proxyPage().times(7));

        assertThat(site.client().site().address()).endsWith("/jira");
    }

    @Test
    void followsAnUpgradeToHttpsBeforeSendingCredentials() {
        InProcessSite site = new InProcessSite(JiraSimulator.dataCenter(), script);
        script.always("http://", reply(301, "", "Location", "https://jira.invalid/rest/api/2/serverInfo"));

        site.client("jira.url", "http://jira.invalid").verifySignIn();

        assertThat(script.requestsTo("http://")).singleElement().matches(r -> r.header("Authorization") == null);
    }

    @Test
    void doesNotFollowAMoveToAnotherHost() {
        InProcessSite site = new InProcessSite(JiraSimulator.dataCenter(), script);
        script.always("old.invalid", reply(301, "", "Location", "https://new.invalid/jira/rest/api/2/serverInfo"));

        assertThatThrownBy(site.client("jira.url", "https://old.invalid")::site)
                .hasMessageContaining("redirects to https://new.invalid/jira/");
        assertThat(script.requestsTo("new.invalid")).isEmpty();
    }

    @Test
    void tellsJirasTimeWithoutARequest() {
        InProcessSite site = new InProcessSite(JiraSimulator.cloud(), script);
        JiraClient jira = site.client();
        jira.site();
        script.requests.clear();
        site.clock.advance(Duration.ofHours(5));

        assertThat(jira.now()).isEqualTo(site.clock.instant());
        assertThat(script.requests).isEmpty();
    }
}
