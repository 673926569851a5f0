package io.headrace.simulator.jira;

import java.util.Map;

/** Who Jira takes a request to be from, and the headers that say so. */
record Caller(Means means, boolean seesProjects, boolean admin, Map<String, String> headers) {
    enum Means {
        ANONYMOUS,
        SECRET,
        SCOPED_TOKEN,
        OAUTH_USER,
        OAUTH_SERVICE
    }

    boolean signedIn() {
        return means != Means.ANONYMOUS;
    }
}
