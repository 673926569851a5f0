package io.headrace.jira.client.auth;

import static io.headrace.jira.client.auth.Credentials.API_TOKEN;
import static io.headrace.jira.client.auth.Credentials.USERNAME;

import io.headrace.jira.client.Deployment;
import io.headrace.jira.client.SignInFailure;
import io.headrace.jira.client.http.Rejection;

/** Puts a failed sign-in into words, with what to do about it. */
final class SignInAdvice {
    private static final String SCOPES = "read:jira-user and read:jira-work";

    private SignInAdvice() {}

    static SignInFailure failure(Credentials credentials, Deployment deployment, Rejection rejection) {
        String cause = rejection.status < 400
                ? "Jira did not accept the credentials, and answered as to an anonymous visitor."
                : "Jira refused the sign-in (" + rejection.getMessage() + ").";
        String remedy = rejection.signIn == Rejection.SignInStatus.LOCKED
                ? "The account is locked behind a CAPTCHA, or may not sign in this way. Sign in once in a browser,"
                        + " or use a personal access token."
                : remedy(credentials, deployment == Deployment.CLOUD);
        return new SignInFailure(credentials.key(), cause + " " + remedy);
    }

    static SignInFailure nothingIsPublic() {
        return new SignInFailure(
                API_TOKEN,
                "This site shows nothing to anonymous visitors. " + remedy(new Credentials.Anonymous(), true));
    }

    private static String remedy(Credentials credentials, boolean cloud) {
        if (credentials instanceof Credentials.Anonymous) {
            return "Give %s and %s for Cloud, or a personal access token in %2$s for Data Center."
                    .formatted(USERNAME, API_TOKEN);
        }
        if (credentials instanceof Credentials.OAuth) {
            return "Check that the grant is for this site, is not revoked, and has the scope "
                    + (cloud ? SCOPES : "READ") + ".";
        }
        if (cloud) {
            return ("Check that %s is the account's e-mail address and that %s is an API token of that account which"
                            + " has not expired. A scoped token needs %s.")
                    .formatted(USERNAME, API_TOKEN, SCOPES);
        }
        if (credentials instanceof Credentials.Bearer) {
            return "Check that " + API_TOKEN + " is a personal access token that has not expired or been revoked.";
        }
        return "Check %s and %s. A personal access token goes in %s without a user."
                .formatted(USERNAME, credentials.key(), API_TOKEN);
    }
}
