package io.headrace.sandbox.bench.jirabaseline;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** One search over all issues, a page of 100 at a time, with a call for each list that a page cuts short. */
final class SerialReader {
    static final String ISSUES = "issues";
    static final String COMMENTS = "comments";
    static final String CHANGELOGS = "issue_changelogs";
    static final String WORKLOGS = "worklogs";

    private static final ObjectMapper JSON = new ObjectMapper();

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final String api;
    private final String authorization;
    private final Set<String> streams;
    private final Rows rows;

    interface Rows {
        void add(String stream, String key, JsonNode row) throws InterruptedException;
    }

    SerialReader(String url, String authorization, Set<String> streams, Rows rows) {
        this.api = url + "/rest/api/2/";
        this.authorization = authorization;
        this.streams = streams;
        this.rows = rows;
    }

    void readCloud() throws IOException, InterruptedException {
        String token = "";
        do {
            JsonNode page = get("search/jql?" + query()
                    + (token.isEmpty() ? "" : "&nextPageToken=" + URLEncoder.encode(token, UTF_8)));
            emit(page);
            token = page.path("nextPageToken").asText("");
        } while (!token.isEmpty());
    }

    void readDataCenter() throws IOException, InterruptedException {
        int start = 0;
        JsonNode page;
        do {
            page = get("search?" + query() + "&startAt=" + start);
            emit(page);
            start += page.path("issues").size();
        } while (start < page.path("total").asInt());
    }

    private String query() {
        String fields = streams.contains(ISSUES)
                ? "*all"
                : streams.contains(COMMENTS) ? "comment" : streams.contains(WORKLOGS) ? "worklog" : "updated";
        return "jql=" + URLEncoder.encode("updated >= '2000-01-01' ORDER BY updated ASC", UTF_8)
                + "&maxResults=100&fields=" + fields + (streams.contains(CHANGELOGS) ? "&expand=changelog" : "");
    }

    private void emit(JsonNode page) throws IOException, InterruptedException {
        for (JsonNode issue : page.path("issues")) {
            String id = issue.path("id").asText();
            if (streams.contains(ISSUES)) {
                rows.add(ISSUES, id, issue);
            }
            if (streams.contains(COMMENTS)) {
                emitRows(COMMENTS, whole(issue.at("/fields/comment"), "comments", id + "/comment", "comments"));
            }
            if (streams.contains(WORKLOGS)) {
                emitRows(WORKLOGS, whole(issue.at("/fields/worklog"), "worklogs", id + "/worklog", "worklogs"));
            }
            if (streams.contains(CHANGELOGS)) {
                for (JsonNode history : whole(issue.path("changelog"), "histories", id + "/changelog", "values")) {
                    for (int item = 0; item < history.path("items").size(); item++) {
                        rows.add(
                                CHANGELOGS,
                                history.path("id").asText() + "/" + item,
                                history.path("items").get(item));
                    }
                }
            }
        }
    }

    private void emitRows(String stream, List<JsonNode> list) throws InterruptedException {
        for (JsonNode row : list) {
            rows.add(stream, row.path("id").asText(), row);
        }
    }

    private List<JsonNode> whole(JsonNode embedded, String embeddedRows, String path, String pagedRows)
            throws IOException, InterruptedException {
        int total = embedded.path("total").asInt();
        if (embedded.path(embeddedRows).size() >= total) {
            return embedded.path(embeddedRows).valueStream().toList();
        }
        List<JsonNode> all = new ArrayList<>();
        while (all.size() < total) {
            get("issue/" + path + "?maxResults=100&startAt=" + all.size())
                    .path(pagedRows)
                    .forEach(all::add);
        }
        return all;
    }

    private JsonNode get(String target) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create(api + target))
                .header("Authorization", authorization)
                .build();
        HttpResponse<byte[]> response = http.send(request, BodyHandlers.ofByteArray());
        if (response.statusCode() != 200) {
            throw new IOException(
                    request + " answered " + response.statusCode() + ": " + new String(response.body(), UTF_8));
        }
        return JSON.readTree(response.body());
    }
}
