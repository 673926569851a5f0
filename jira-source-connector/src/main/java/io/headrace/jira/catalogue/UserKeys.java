package io.headrace.jira.catalogue;

import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.JiraRequest;
import io.headrace.jira.client.Refusal;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Finds the keys of Data Center's users where a list gives only their names. Other streams know them by key. */
final class UserKeys {
    private static final Duration LIFETIME = Duration.ofHours(1);
    private static final int MOST_REMEMBERED = 100_000;

    private record Known(Optional<String> key, Instant until) {}

    private final Jira jira;
    private final Map<String, Known> byName = new ConcurrentHashMap<>();

    UserKeys(Jira jira) {
        this.jira = jira;
    }

    /** Empty on Cloud, and for a user whom Jira does not know any more. */
    Optional<String> of(String name) {
        if (jira.site().isCloud()) {
            return Optional.empty();
        }
        Known known = byName.getOrDefault(name, new Known(Optional.empty(), Instant.MIN));
        if (jira.now().isAfter(known.until)) {
            known = new Known(ask(name, known.key), jira.now().plus(LIFETIME));
            if (byName.size() >= MOST_REMEMBERED) {
                byName.clear();
            }
            byName.put(name, known);
        }
        return known.key;
    }

    private Optional<String> ask(String name, Optional<String> earlier) {
        try {
            JiraRequest user = JiraRequest.get("/rest/api/2/user").with("username", name);
            return Optional.of(jira.call(user, reply -> BrokenReply.requireText(reply, "/key")));
        } catch (Refusal | BrokenReply unknown) {
            return earlier;
        }
    }
}
