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
            Transport.Exchange exchange = transport.stream(
                    request, attempt, Addresses.sameOrigin(url, jira) ? authorization : Authorization.NONE);
            if (exchange.response().isSuccessful()) {
                return new Download(exchange);
            }
            exchange.close();
            Optional<HttpUrl> target = Replies.redirectTarget(exchange.response());
            if (redirects == MAX_REDIRECTS
                    || target.isEmpty()
                    || (url.isHttps() && !target.get().isHttps())
                    || target.get().encodedPath().endsWith("/login.jsp")) {
                throw new BrokenReply(Replies.redirection(exchange.response()));
            }
            url = target.get();
        }
    }

    @Override
    public void close() {
        exchange.close();
    }
}
