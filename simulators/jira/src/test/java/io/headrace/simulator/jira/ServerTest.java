package io.headrace.simulator.jira;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ServerTest {
    private final HttpClient http = HttpClient.newHttpClient();

    @Test
    void servesUnderAContextPathWithTheInjectedTime() throws Exception {
        Client client = new Client(JiraSimulator.dataCenter().contextPath("/jira"));
        try (JiraServer server = client.jira.serve()) {
            HttpResponse<String> info =
                    get(server.url() + "/rest/api/2/serverInfo", HttpResponse.BodyHandlers.ofString());

            assertThat(info.headers().firstValue("Date")).contains("Mon, 15 Jun 2026 12:00:00 GMT");
            assertThat(info.body()).contains("\"baseUrl\":\"" + server.url() + "\"", "2026-06-15T14:00:00.000+0200");
            assertThat(get(
                                    server.url().replace("/jira", "/rest/api/2/serverInfo"),
                                    HttpResponse.BodyHandlers.discarding())
                            .statusCode())
                    .isEqualTo(404);
        }
    }

    @Test
    void aCutBodyEndsWithTheConnection() {
        JiraSimulator jira = JiraSimulator.cloud().build();
        jira.faults().add(Fault.cutShort());
        try (JiraServer server = jira.serve()) {
            assertThatThrownBy(() -> get(server.url() + "/rest/api/2/field", HttpResponse.BodyHandlers.ofString()))
                    .isInstanceOf(IOException.class);
        }
    }

    @Test
    void aStalledBodyStopsHalfWayWithTheConnectionOpen() throws Exception {
        JiraSimulator jira = JiraSimulator.cloud().build();
        jira.faults().add(Fault.stalled());
        JiraServer server = jira.serve();
        HttpResponse<InputStream> response;
        try (server) {
            response = get(server.url() + "/rest/api/2/field", HttpResponse.BodyHandlers.ofInputStream());
            int half =
                    (int) response.headers().firstValueAsLong("Content-Length").orElseThrow() / 2;

            assertThat(response.body().readNBytes(half)).hasSize(half);
        }
        assertThatThrownBy(response.body()::read).isInstanceOf(IOException.class);
    }

    @Test
    void countsRequestsInFlight() {
        JiraSimulator jira = JiraSimulator.cloud().build();
        jira.beforeRequest(request -> await().atMost(Duration.ofMinutes(2))
                .until(() -> jira.counters().requests() == 3));
        try (JiraServer server = jira.serve()) {
            HttpRequest request = HttpRequest.newBuilder(URI.create(server.url() + "/rest/api/2/serverInfo"))
                    .build();
            Stream.generate(() -> http.sendAsync(request, HttpResponse.BodyHandlers.discarding()))
                    .limit(3)
                    .toList()
                    .forEach(CompletableFuture::join);

            assertThat(jira.counters().peakInFlight()).isEqualTo(3);
        }
    }

    @Test
    void cloudRedirectsAttachmentsToAnotherOriginThatRemembersWhatItWasSent() throws Exception {
        JiraSimulator jira = JiraSimulator.cloud().issues(1).build();
        long id = jira.site().attach(10_000, "../big.bin", 3_000_000);
        try (JiraServer server = jira.serve()) {
            String location = jira.handle(
                            Request.get("/rest/api/2/attachment/content/" + id).signedIn())
                    .header("Location");

            byte[] content =
                    get(location, HttpResponse.BodyHandlers.ofByteArray()).body();

            assertThat(URI.create(location).getPort()).isNotEqualTo(server.port());
            assertThat(Arrays.mismatch(
                            content,
                            jira.truth()
                                    .issue(10_000)
                                    .attachments()
                                    .get(0)
                                    .content()
                                    .readAllBytes()))
                    .isEqualTo(-1);
            assertThat(content).hasSize(3_000_000);
            assertThat(jira.media().requests())
                    .singleElement()
                    .matches(request -> request.header("User-Agent").startsWith("Java"));
        }
    }

    @Test
    void dataCenterServesAttachmentsItselfAndALoginPageToStrangers() {
        Client client = Client.of(Deployment.DATA_CENTER, 3);
        JsonNode attachment = client.get("issue/10002").json().at("/fields/attachment/0");
        String path = URI.create(attachment.path("content").asText()).getRawPath();

        assertThat(client.get(path).body()).hasSize(attachment.path("size").asInt());
        assertThat(client.jira.handle(Request.get(path)).text()).contains("Log in");
    }

    @Test
    void runsFromCommandLineOptions() throws Exception {
        try (JiraServer server = Main.start(Main.options("--deployment", "dc", "--issues", "7", "--anonymous"))) {
            assertThat(get(server.url() + "/rest/api/2/search?maxResults=0", HttpResponse.BodyHandlers.ofString())
                            .body())
                    .contains("\"total\":7");
        }
        assertThatThrownBy(() -> Main.options("--isues", "7")).hasMessage("Unknown option --isues");
    }

    private <T> HttpResponse<T> get(String url, HttpResponse.BodyHandler<T> body)
            throws IOException, InterruptedException {
        return http.send(HttpRequest.newBuilder(URI.create(url)).build(), body);
    }
}
