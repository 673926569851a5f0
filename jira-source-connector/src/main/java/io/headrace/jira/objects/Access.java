package io.headrace.jira.objects;

import io.headrace.jira.client.Site;
import java.util.List;
import java.util.stream.Stream;

/**
 * What an account needs in order to read an object.
 *
 * @param scopes those of a scoped token or an OAuth grant, on Cloud
 */
public record Access(String permission, List<String> scopes) {
    private static final String WORK = "read:jira-work";
    private static final String ADMINISTER_JIRA = "the Administer Jira permission";

    static final Access SIGN_IN = of("access to Jira", WORK);
    static final Access BROWSE = of("the Browse Projects permission", WORK);
    static final Access PROJECT_ADMIN = of("the Administer Projects permission", WORK);
    static final Access ADMIN = of(ADMINISTER_JIRA, "manage:jira-configuration");
    static final Access USERS = of("the Browse users and groups permission", "read:jira-user");

    /** A sentence that says what to grant. */
    public String remedy(Site site) {
        return "It needs " + permission
                + (site.isCloud() && !scopes.isEmpty()
                        ? "; a scoped token or OAuth also needs " + String.join(", ", scopes)
                        : "")
                + ".";
    }

    public static Access of(String permission, String... scopes) {
        return new Access(permission, List.of(scopes));
    }

    static Access admin(String... scopes) {
        return of(ADMINISTER_JIRA, scopes);
    }

    /** Children of boards need the scopes that list boards too. */
    static Access boards(String... scopes) {
        return new Access(
                "access to Jira Software and to the board",
                Stream.concat(Stream.of("read:board-scope:jira-software", "read:project:jira"), Stream.of(scopes))
                        .toList());
    }
}
