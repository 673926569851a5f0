package io.headrace.jira.client;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.InputStream;
import java.time.Instant;
import java.util.function.Function;

/**
 * A signed-in Jira site. Thread-safe; every method may block.
 *
 * <p>Throttling and outages are waited out. What is left for the caller is a {@link Refusal} or {@link BrokenReply},
 * which concern one request, and the fatal {@link SignInFailure} and {@link Unavailable}. Interrupting the caller or
 * closing the client ends a call with a {@link java.util.concurrent.CancellationException}.
 */
public interface Jira {

    Site site();

    /**
     * Sends the request and reads its reply.
     *
     * @param reader throws {@link BrokenReply} to have the request sent again, so it must have no side effects
     */
    <T> T call(JiraRequest request, Function<JsonNode, T> reader);

    /** Sends the request and accepts any JSON object or array. */
    default JsonNode call(JiraRequest request) {
        return call(request, reply -> reply);
    }

    /** A view of this site whose requests go first in the queue for a slot, and are charged as live work. */
    Jira urgent();

    /**
     * A view whose requests are charged to a purpose, and so can wait hours for its allowance: hold no lock that live work
     * needs. Other requests are charged as live work.
     */
    Jira charging(Purpose purpose);

    Budget budget();

    /**
     * The time on Jira's own clock, without a request. It is for the bounds of queries, not for intervals. A change of
     * that clock is followed once it has lasted a minute. If the clock was set back, this first stands for a minute at
     * the earliest date that an edit since then can carry.
     */
    Instant now();

    /** Asks Jira who is signed in, and throws {@link SignInFailure} unless it is the configured account. */
    void verifySignIn();

    /** Opens the content at a path. The stream holds a request slot until it is closed. */
    InputStream download(JiraRequest request);

    /** Opens an attachment's content. */
    default InputStream downloadAttachment(long id) {
        return download(
                site().isCloud()
                        ? JiraRequest.get("/rest/api/2/attachment/content/{}", id)
                        // Data Center finds the file by its id and ignores the name that follows.
                        : JiraRequest.get("/secure/attachment/{}/content", id));
    }
}
