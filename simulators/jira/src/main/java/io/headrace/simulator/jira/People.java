package io.headrace.simulator.jira;

/** How the site names its users, who are numbered from 0. User 0 is the account that clients sign in with. */
public final class People {
    /** On a site with marked people, every name, id and address of a person contains this, in this case. */
    public static final String MARK = "fade0ff";

    static final long NOBODY = -1;

    private final boolean cloud;
    private final Catalogue catalogue;
    private final String mark;

    People(Deployment deployment, Catalogue catalogue, boolean marked) {
        this.cloud = deployment == Deployment.CLOUD;
        this.catalogue = catalogue;
        this.mark = marked ? MARK : "";
    }

    /** The stable identity: Cloud's account id, Data Center's user key. */
    public String id(long user) {
        return cloud
                ? "712020:" + (mark.isEmpty() ? "0000000" : mark) + "0-0000-4000-8000-" + (100_000_000_000L + user)
                : "JIRAUSER" + mark + (10_000 + user);
    }

    /** What JQL accepts: Cloud's account id, Data Center's user name. */
    public String name(long user) {
        return cloud ? id(user) : "user" + mark + user;
    }

    public String displayName(long user) {
        return catalogue.get(Kind.USERS, user).label() + (mark.isEmpty() ? "" : " " + mark);
    }

    public String email(long user) {
        return "user" + mark + user + "@example.com";
    }

    public String mention(long user) {
        return cloud ? "[~accountid:" + id(user) + "]" : "[~" + name(user) + "]";
    }

    /** A sentence for free text that names the user in the ways that can be recognised, if people are marked. */
    String aside(long user) {
        return mark.isEmpty() ? "" : " Ask " + mention(user) + " or write to " + email(user) + " today.";
    }
}
