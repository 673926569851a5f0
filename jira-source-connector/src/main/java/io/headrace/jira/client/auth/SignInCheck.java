package io.headrace.jira.client.auth;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Deployment;
import io.headrace.jira.client.JiraRequest;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A request that shows whether the client is signed in, and the check of its reply. Without it, a list that is empty
 * for lack of a sign-in would look as if everything had been deleted.
 */
record SignInCheck(JiraRequest request, Consumer<JsonNode> check) {
    static final SignInCheck OF_ACCOUNT =
            new SignInCheck(JiraRequest.get("/rest/api/2/myself").essential(), reply -> {
                if (Stream.of("accountId", "key", "name").noneMatch(reply::hasNonNull)) {
                    throw new BrokenReply("the reply names no account");
                }
            });

    /** A closed site answers an anonymous search with nothing, which must not pass for an empty site. */
    static SignInCheck ofPublicAccess(Deployment deployment) {
        boolean cloud = deployment == Deployment.CLOUD;
        JiraRequest projects = cloud
                ? JiraRequest.get("/rest/api/2/project/search").with("maxResults", 1)
                : JiraRequest.get("/rest/api/2/project");
        return new SignInCheck(projects.essential(), reply -> {
            if (BrokenReply.requireArray(reply, cloud ? "/values" : "").isEmpty()) {
                throw SignInAdvice.nothingIsPublic();
            }
        });
    }
}
