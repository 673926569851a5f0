package io.headrace.jira.client.http;

import io.headrace.jira.client.BrokenReply;
import java.io.FilterInputStream;
import java.io.InputStream;
import java.util.Optional;
import okhttp3.HttpUrl;
import okhttp3.Request;

/**
 * A file's content, reached through Jira's redirects. The credentials go only to Jira, and no redirect may lead from
 * https to http.
 */
final class Download extends FilterInputStream {
    private static final int MAX_REDIRECTS = 5;
    private static final String SIGN_ON = ", so a single sign-on or a proxy is in the way of attachments";

    private final Transport.Exchange exchange;

    private Download(Transport.Exchange exchange) {
        super(exchange.response().body().byteStream());
        this.exchange = exchange;
    }

    static InputStream open(
            Transport transport, Request.Builder first, Retries.Attempt attempt, Authorization authorization) {
        HttpUrl jira = first.build().url();
        HttpUrl url = jira;
        for (int redirects = 0; ; redirects++) {
            // Without identity, a file that is itself gzip could be unpacked on the way.
            Request.Builder request = new Request.Builder().url(url).header("Accept-Encoding", "identity");
            Transport.Exchange exchange;
            boolean atJira = Addresses.sameOrigin(url, jira);
            try {
                exchange = transport.stream(request, attempt, atJira ? authorization : Authorization.NONE);
            } catch (Rejection rejection) {
                throw explained(rejection, atJira, url);
            }
            boolean page =
                    Replies.isHtml(exchange.response()) && exchange.response().header("Content-Disposition") == null;
            if (exchange.response().isSuccessful() && !page) {
                return new Download(exchange);
            }
            exchange.close();
            if (exchange.response().isSuccessful()) {
                throw new BrokenReply(url.host() + " answered with an HTML page in place of the file" + SIGN_ON);
            }
            Optional<HttpUrl> target = Replies.redirectTarget(exchange.response());
            if (redirects == MAX_REDIRECTS
                    || target.isEmpty()
                    || (url.isHttps() && !target.get().isHttps())) {
                throw new BrokenReply(Replies.redirection(exchange.response()));
            }
            if (target.get().encodedPath().endsWith("/login.jsp")) {
                throw new BrokenReply("HTTP " + exchange.response().code() + " leads to the login page" + SIGN_ON);
            }
            url = target.get();
        }
    }

    /** Only Jira can say that a file is forbidden, and only its REST API that a token is dead. */
    private static RuntimeException explained(Rejection rejection, boolean atJira, HttpUrl url) {
        if (!atJira && rejection.status != 404) {
            return new BrokenReply("the media host " + url.host() + " answered HTTP " + rejection.status);
        }
        return rejection.refusesCredentials()
                ? new BrokenReply("the download was answered with a demand to log in" + SIGN_ON)
                : rejection;
    }

    @Override
    public void close() {
        exchange.close();
    }
}
