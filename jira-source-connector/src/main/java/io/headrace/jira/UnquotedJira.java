package io.headrace.jira;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Budget;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.JiraRequest;
import io.headrace.jira.client.Purpose;
import io.headrace.jira.client.Refusal;
import io.headrace.jira.client.Site;
import java.io.InputStream;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** A site whose failures leave out Jira's own words, which can name people. */
record UnquotedJira(Jira jira) implements Jira {
    private static final String LEFT_OUT = "(Jira's message is left out under personal.data)";

    @Override
    public Site site() {
        return jira.site();
    }

    @Override
    public <T> T call(JiraRequest request, Function<JsonNode, T> reader) {
        return unquoted(request, () -> jira.call(request, reader));
    }

    @Override
    public Jira urgent() {
        return new UnquotedJira(jira.urgent());
    }

    @Override
    public Jira charging(Purpose purpose) {
        return new UnquotedJira(jira.charging(purpose));
    }

    @Override
    public Budget budget() {
        return jira.budget();
    }

    @Override
    public Instant now() {
        return jira.now();
    }

    @Override
    public void verifySignIn() {
        jira.verifySignIn();
    }

    @Override
    public InputStream download(JiraRequest request) {
        return unquoted(request, () -> jira.download(request));
    }

    private static <T> T unquoted(JiraRequest request, Supplier<T> call) {
        try {
            return call.get();
        } catch (Refusal refusal) {
            throw refusal.messages().isEmpty() ? refusal : new Refusal(request, refusal.status(), List.of(LEFT_OUT));
        } catch (BrokenReply broken) {
            throw new BrokenReply(broken.withoutJirasWords());
        }
    }
}
