package io.headrace.jira.lookup;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.ingest.parallel.Batches;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.JiraRequest;
import io.headrace.jira.client.Refusal;
import io.headrace.jira.jql.Jql;
import io.headrace.jira.json.Numbers;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds the ids of issues by their present or former keys, and keeps the answers a while. Thread-safe. */
public final class IssueIds {
    private static final Logger LOG = LoggerFactory.getLogger(IssueIds.class);
    private static final int BATCH = 100;
    private static final int MOST_KEPT = 50_000;

    /** An issue can become visible, and a deleted project's keys can be given out again. */
    private static final Duration KEPT_FOR = Duration.ofHours(1);

    private final Jira jira;
    private final InstantSource clock;
    private final Map<String, Optional<Long>> answers = new HashMap<>();
    private Instant expiry;

    public IssueIds(Jira jira, InstantSource clock) {
        this.jira = jira;
        this.clock = clock;
        this.expiry = clock.instant().plus(KEPT_FOR);
    }

    /** Whether {@link #of} can answer for the key without a request. */
    public boolean knows(String key) {
        return !kept(Set.of(key)).isEmpty();
    }

    /** Takes note of an issue that was read anyway. */
    public void note(String key, long id) {
        keep(Map.of(key, Optional.of(id)));
    }

    /** Leaves out the issues that Jira does not show, or fails to serve. */
    public Map<String, Long> of(Set<String> keys) {
        Map<String, Optional<Long>> found = kept(keys);
        List<String> unknown =
                keys.stream().filter(key -> !found.containsKey(key)).sorted().toList();
        for (List<String> batch : Batches.of(unknown, BATCH)) {
            Map<String, Optional<Long>> read = search(batch);
            batch.stream().filter(key -> !read.containsKey(key)).forEach(key -> open(key, read));
            keep(read);
            found.putAll(read);
        }
        Map<String, Long> ids = new HashMap<>();
        found.forEach((key, id) -> id.ifPresent(number -> ids.put(key, number)));
        return ids;
    }

    private Map<String, Optional<Long>> search(List<String> keys) {
        JiraRequest request = jira.site().isCloud()
                ? JiraRequest.post("/rest/api/2/issue/bulkfetch").with("issueIdsOrKeys", keys)
                : JiraRequest.post("/rest/api/2/search")
                        .with("jql", Jql.in("key", keys).toString())
                        .with("maxResults", keys.size())
                        // Validation would refuse the whole query for one key that does not exist.
                        .with("validateQuery", false);
        Map<String, Optional<Long>> found = new HashMap<>();
        try {
            for (JsonNode issue :
                    jira.call(request.with("fields", List.of("created")).bulk()).path("issues")) {
                found.put(issue.path("key").asText(), idOf(issue));
            }
        } catch (Refusal | BrokenReply problem) {
            LOG.debug("Asking for {} issues one by one: {}", keys.size(), problem.getMessage());
        }
        return found;
    }

    /** Search answers with present keys, and lacks archived issues. A failure is not kept, so it is tried again. */
    private void open(String key, Map<String, Optional<Long>> found) {
        try {
            found.put(
                    key,
                    idOf(jira.call(JiraRequest.get("/rest/api/2/issue/{}", key)
                            .with("fields", "created")
                            .bulk())));
        } catch (Refusal | BrokenReply problem) {
            if (problem instanceof Refusal refusal && refusal.isMissingOrForbidden()) {
                found.put(key, Optional.empty());
            } else {
                LOG.warn("Could not find the id of {}: {}", key, problem.getMessage());
            }
        }
    }

    private static Optional<Long> idOf(JsonNode issue) {
        return Optional.ofNullable(Numbers.int64(issue.path("id")));
    }

    private synchronized Map<String, Optional<Long>> kept(Set<String> keys) {
        forgetIfDue();
        Map<String, Optional<Long>> known = new HashMap<>();
        keys.stream().filter(answers::containsKey).forEach(key -> known.put(key, answers.get(key)));
        return known;
    }

    private synchronized void keep(Map<String, Optional<Long>> read) {
        forgetIfDue();
        answers.putAll(read);
    }

    private void forgetIfDue() {
        if (clock.instant().isAfter(expiry) || answers.size() > MOST_KEPT) {
            answers.clear();
            expiry = clock.instant().plus(KEPT_FOR);
        }
    }
}
