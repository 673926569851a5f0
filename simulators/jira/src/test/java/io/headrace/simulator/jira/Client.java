package io.headrace.simulator.jira;

import static io.headrace.simulator.jira.Json.object;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A site with a clock that tests move, and short ways to call it. */
final class Client {
    static final Instant START = Instant.parse("2026-06-15T12:00:00Z");

    final JiraSimulator jira;
    final Site site;
    private Instant now = START;

    Client(JiraSimulator.Builder builder) {
        jira = builder.clock(((InstantSource) () -> now).withZone(ZoneOffset.UTC))
                .build();
        site = jira.site();
    }

    static Client of(Deployment deployment, int issues) {
        return new Client(JiraSimulator.builder(deployment).issues(issues));
    }

    void advance(Duration duration) {
        now = now.plus(duration);
    }

    /** A path without a leading slash is under the platform API. */
    Response get(String path) {
        return jira.handle(
                Request.get(path.startsWith("/") ? path : "/rest/api/2/" + path).signedIn());
    }

    Response post(String path, Object... pairs) {
        return jira.handle(Request.post("/rest/api/2/" + path, new String(Json.bytes(object(pairs)), UTF_8))
                .signedIn());
    }

    Response search(String jql, Object... pairs) {
        return post(
                jira.deployment() == Deployment.CLOUD ? "search/jql" : "search",
                Stream.concat(Stream.of("jql", jql), Stream.of(pairs)).toArray());
    }

    List<Long> find(String jql) {
        return ids(search(jql, "maxResults", 1000, "fields", List.of("id")));
    }

    /** Follows Cloud's tokens to the end. */
    List<Long> walk(String jql, int pageSize) {
        List<Long> ids = new ArrayList<>();
        String token = null;
        do {
            Response page = search(jql, "maxResults", pageSize, "nextPageToken", token);
            ids.addAll(ids(page));
            token = page.json().path("nextPageToken").textValue();
        } while (token != null);
        return ids;
    }

    static List<Long> ids(Response response) {
        assertThat(response.status()).as(response::text).isEqualTo(200);
        return response.json()
                .path("issues")
                .valueStream()
                .map(issue -> issue.path("id").asLong())
                .toList();
    }
}
