package io.headrace.simulator.jira.jql;

/** A query that Jira would refuse, with Jira's kind of message. */
public final class JqlException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public JqlException(String message) {
        super(message);
    }
}
