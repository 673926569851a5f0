package io.headrace.simulator.jira;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.EOFException;
import java.io.UncheckedIOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FaultsTest {
    private static final String ALL = "created > 0 ORDER BY created";

    private final Client client = Client.of(Deployment.CLOUD, 30);
    private final Faults faults = client.jira.faults();

    @Test
    void strikeByPathAndCount() {
        faults.add(Fault.throttled(7).on("myself").after(1).times(2));

        assertThat(Stream.of("myself", "field", "myself", "myself", "myself")
                        .map(path -> client.get(path).header("Retry-After")))
                .containsExactly("", "", "7", "7", "");
        assertThat(client.jira.counters().byEndpoint()).isEqualTo(Map.of("myself", 4L, "field", 1L));
    }

    @Test
    void strikeByChanceTheSameWayForTheSameSeed() {
        Supplier<List<Integer>> run = () -> {
            Client seeded = new Client(JiraSimulator.cloud().seed(5));
            seeded.jira.faults().add(Fault.status(502).probability(0.5));
            return Stream.generate(() -> seeded.get("myself").status())
                    .limit(30)
                    .toList();
        };

        assertThat(run.get()).contains(200, 502).isEqualTo(run.get());
    }

    @Test
    void emptyAndShortPagesLoseNothingForThoseWhoFollowTheToken() {
        faults.add(Fault.emptyPage().times(2)).add(Fault.shortPage().always());

        assertThat(client.walk(ALL, 10)).isEqualTo(client.jira.truth().ids());
        assertThat(client.jira.counters().requests("search/jql")).isGreaterThan(6);
    }

    @Test
    void aTokenCanComeBack() {
        faults.add(Fault.repeatedToken());

        assertThat(client.walk(ALL, 10)).hasSize(40);
    }

    @Test
    void aWarningIsTheOnlySignOfACutResult() {
        faults.add(Fault.warnings());

        JsonNode page = client.search(ALL, "maxResults", 10).json();

        assertThat(page.path("issues")).hasSize(5);
        assertThat(page.path("isLast").asBoolean()).isTrue();
        assertThat(page.path("warnings")).hasSize(1);
    }

    @Test
    void bulkFetchCanLeaveIssuesOutOrBreakAboveASize() {
        faults.add(Fault.issueErrors()).add(Fault.undecodableAbove(2));
        List<String> ids = List.of("10000", "10001", "10002");

        assertThat(client.post("issue/bulkfetch", "issueIdsOrKeys", ids).json().path("issueErrors"))
                .hasSize(2);
        assertThatThrownBy(client.post("issue/bulkfetch", "issueIdsOrKeys", ids)::json)
                .isInstanceOf(UncheckedIOException.class);
        assertThat(Client.ids(client.post("issue/bulkfetch", "issueIdsOrKeys", ids.subList(0, 2))))
                .hasSize(2);
    }

    @Test
    void brokenBodiesComeWithStatus200() {
        faults.add(Fault.proxyPage())
                .add(Fault.emptyBody())
                .add(Fault.cutShort())
                .add(Fault.stalled());

        List<Response> replies =
                Stream.generate(() -> client.get("myself")).limit(4).toList();

        assertThat(replies).allMatch(reply -> reply.status() == 200);
        assertThat(replies.get(0).text()).startsWith("<!DOCTYPE html>");
        assertThat(replies.get(1).text()).isEmpty();
        assertThatThrownBy(replies.get(2).stream()::readAllBytes).isInstanceOf(EOFException.class);
        assertThatThrownBy(replies.get(3).stream()::readAllBytes).isInstanceOf(SocketTimeoutException.class);
    }

    @Test
    void aHookCanEditTheSiteBetweenTwoRequests() {
        client.jira.beforeRequest(request -> {
            if (request.body().contains("nextPageToken")) {
                client.site.delete(10_029);
            }
        });

        assertThat(client.walk(ALL, 20)).hasSize(29);
    }

    @Test
    void theLatencyModelChargesForRows() {
        assertThat(client.jira.behaviour().latencyModel(true).latency(100, 1000))
                .isEqualTo(Duration.ofMillis(700));
    }
}
