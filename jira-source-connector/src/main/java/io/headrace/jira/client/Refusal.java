package io.headrace.jira.client;

import java.util.List;
import org.apache.kafka.connect.errors.ConnectException;

/** Jira understood a request and will not serve it, although the sign-in is good. Sending it again is no use. */
public final class Refusal extends ConnectException {
    private static final long serialVersionUID = 1L;
    public static final String SEARCH_LIMIT = "Search limit exceeded";

    private final String problem;
    private final int status;
    private final transient List<String> messages;

    public Refusal(JiraRequest request, int status, List<String> messages) {
        super(problem(request, status) + (messages.isEmpty() ? "" : ": " + String.join(" ", messages)));
        this.problem = problem(request, status);
        this.status = status;
        this.messages = List.copyOf(messages);
    }

    private static String problem(JiraRequest request, int status) {
        return "Jira refused " + request + " with HTTP " + status;
    }

    /** The message for when personal data must not be shown. */
    public String withoutJirasWords() {
        return problem;
    }

    public int status() {
        return status;
    }

    /** Jira's own words, in the account's language. Empty if the body was not Jira's JSON. */
    public List<String> messages() {
        return messages;
    }

    /** Whether the thing asked for is missing or not the account's to see. Jira does not keep the two apart. */
    public boolean isMissingOrForbidden() {
        return status == 401 || status == 403 || status == 404;
    }

    /** Whether a Data Center search reached past the site's result window. */
    public boolean isSearchLimit() {
        return status == 500;
    }
}
