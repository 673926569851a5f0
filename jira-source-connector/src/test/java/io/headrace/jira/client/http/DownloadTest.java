package io.headrace.jira.client.http;

import static io.headrace.jira.client.Script.reply;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.InProcessSite;
import io.headrace.jira.client.JiraRequest;
import io.headrace.jira.client.Refusal;
import io.headrace.jira.client.Script;
import io.headrace.jira.client.connection.JiraClient;
import io.headrace.simulator.jira.JiraSimulator;
import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class DownloadTest {
    private final Script script = new Script();
    private final InProcessSite site = new InProcessSite(JiraSimulator.cloud(), script);
    private final JiraClient jira = site.client("jira.url", "https://site.invalid", "max.concurrent.requests", "1");

    @ParameterizedTest
    @EnumSource
    void readsAnAttachment(io.headrace.simulator.jira.Deployment deployment) throws IOException {
        InProcessSite either = new InProcessSite(JiraSimulator.builder(deployment));
        long issue = either.simulator.site().create("ALPHA", edit -> edit.attach("a b.bin", 70_000));
        JiraClient client = either.client();
        long id = client.call(JiraRequest.get("/rest/api/2/issue/{}", issue))
                .at("/fields/attachment/0/id")
                .asLong();

        try (InputStream content = client.downloadAttachment(id)) {
            assertThat(content.readAllBytes()).hasSize(70_000);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"https://media.invalid/file?token=1", "https://site.invalid:8443/file"})
    void keepsTheCredentialsFromAnotherOrigin(String target) {
        script.always("/content/", reply(302, "", "Location", "/moved"))
                .always("/moved", reply(303, "", "Location", target))
                .always("/file", reply(200, "content"));

        assertThat(jira.downloadAttachment(1)).hasContent("content");
        assertThat(script.requestsTo("/moved").get(0).header("Authorization")).isNotNull();
        assertThat(script.requestsTo("/file").get(0).header("Authorization")).isNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"http://media.invalid/file?token=signed", "/login.jsp?token=signed", "?token=signed"})
    void followsNoRedirectOutOfTlsOrToTheSignInPageOrInCircles(String target) {
        script.always("/content/", reply(302, "", "Location", target));

        assertThatThrownBy(() -> jira.downloadAttachment(1))
                .hasMessageContaining("HTTP 302")
                .hasMessageNotContaining("signed");
        assertThat(script.requestsTo("/file")).isEmpty();
        assertThat(script.requestsTo("/login")).isEmpty();
    }

    @Test
    void aPageOrALoginDemandInPlaceOfTheFileIsNamedAndIsNotFatal() {
        script.always("/content/1", reply(200, "<html>Sign in</html>", "Content-Type", "text/html"))
                .always("/content/2", reply(302, "", "Location", "/sso", "X-AUSERNAME", "anonymous"))
                .always(
                        "/content/3",
                        reply(
                                200,
                                "<html>A file</html>",
                                "Content-Type",
                                "text/html",
                                "Content-Disposition",
                                "attachment"));

        assertThatThrownBy(() -> jira.downloadAttachment(1))
                .isInstanceOf(BrokenReply.class)
                .hasMessageContaining("HTML page");
        assertThatThrownBy(() -> jira.downloadAttachment(2))
                .isInstanceOf(BrokenReply.class)
                .hasMessageContaining("single sign-on");
        assertThat(jira.downloadAttachment(3)).hasContent("<html>A file</html>");
    }

    @Test
    void aRefusalByTheMediaHostIsRetriedAndNeverMeansMissing() {
        script.always("/content/", reply(303, "", "Location", "https://media.invalid/file"))
                .answer("/file", 6, reply(403, "<html>Forbidden</html>"))
                .always("/file", reply(200, "content"));

        assertThatThrownBy(() -> jira.downloadAttachment(1))
                .isInstanceOf(BrokenReply.class)
                .hasMessageContaining("media host");
        assertThat(jira.downloadAttachment(1)).hasContent("content");
    }

    @Test
    void aMissingAttachmentIsARefusal() {
        assertThatExceptionOfType(Refusal.class)
                .isThrownBy(() -> jira.downloadAttachment(404))
                .matches(Refusal::isMissingOrForbidden);
    }
}
