package io.headrace.jira.jql;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs why Jira refuses a check of the filter: once, and again only if the reason changes. Thread-safe. */
final class RefusalLog {
    private static final Logger LOG = LoggerFactory.getLogger(RefusalLog.class);

    private final Map<String, String> reasons = new ConcurrentHashMap<>();

    void refused(String subject, RuntimeException refusal) {
        String reason = String.valueOf(refusal.getMessage());
        if (!reason.equals(reasons.put(subject, reason))) {
            LOG.warn("Jira refused a check of {}: {}", subject, reason);
        }
    }

    void accepted(String subject) {
        if (reasons.remove(subject) != null) {
            LOG.info("Jira accepts {} again", subject);
        }
    }
}
