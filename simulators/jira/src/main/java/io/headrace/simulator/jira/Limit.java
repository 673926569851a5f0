package io.headrace.simulator.jira;

/** A site's caps, with their usual values on Cloud and on Data Center. */
public enum Limit {
    /** Issues in a page of search results with fields. */
    SEARCH_PAGE(100, 1000),
    /** Issues in a page that holds only ids or keys. */
    ID_PAGE(5000, 1000),
    RESULT_WINDOW(Integer.MAX_VALUE, 10_000),
    BULKFETCH(100, 0),
    /** For requests that name a few single-valued fields. */
    LARGE_BULKFETCH(1000, 0),
    BULK_CHANGELOG_PAGE(10_000, 0),
    EMBEDDED_COMMENTS(20, Integer.MAX_VALUE),
    EMBEDDED_WORKLOGS(20, 20),
    EMBEDDED_HISTORIES(40, Integer.MAX_VALUE),
    COMMENT_PAGE(100, Integer.MAX_VALUE),
    WORKLOG_PAGE(5000, Integer.MAX_VALUE),
    CHANGELOG_PAGE(100, 0),
    WORKLOG_FEED_PAGE(1000, 1000),
    /** Lowers the cap of every other paged list. */
    LIST_PAGE(Integer.MAX_VALUE, Integer.MAX_VALUE),
    /** Results of a user search or group picker, which cannot be paged past. */
    PICKER_RESULTS(1000, 1000),
    /** Failed logins before Data Center demands a CAPTCHA. */
    LOGIN_ATTEMPTS(0, 3),
    /** No limit unless one is set. */
    REQUESTS_PER_SECOND(Integer.MAX_VALUE, Integer.MAX_VALUE),
    HOURLY_POINTS(65_000, 0),
    ACCESS_TOKEN_SECONDS(3600, 7200),
    /** How long a retired refresh token still works. */
    REFRESH_LEEWAY_SECONDS(600, 0);

    private final int cloud;
    private final int dataCenter;

    Limit(int cloud, int dataCenter) {
        this.cloud = cloud;
        this.dataCenter = dataCenter;
    }

    int usual(Deployment deployment) {
        return deployment == Deployment.CLOUD ? cloud : dataCenter;
    }
}
