package io.headrace.jira.client;

/**
 * What is known of a Jira site once it has answered.
 *
 * @param address where people browse it, with the context path and no trailing slash
 * @param identity the same for one site however it is reached and whoever signs in
 * @param metered whether calls are charged to OAuth's hourly points
 */
public record Site(Deployment deployment, String address, String identity, boolean metered) {

    public boolean isCloud() {
        return deployment == Deployment.CLOUD;
    }
}
