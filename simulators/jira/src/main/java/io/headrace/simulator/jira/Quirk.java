package io.headrace.simulator.jira;

/** Behaviours that differ between real sites or are unverified. A client should work with each on or off. */
public enum Quirk {
    /** Cloud reads {@code id > N} as Data Center does: later keys in that issue's project. */
    CLOUD_ID_COMPARISON_IS_PROJECT_SCOPED(true),
    /** Data Center sorts {@code ORDER BY id} as it sorts keys. */
    ID_SORTS_LIKE_KEY(true),
    /** Data Center's index compares and sorts dates by the second. */
    INDEX_KEEPS_WHOLE_SECONDS(true),
    /** Edits are stamped with whole seconds, as on some databases. */
    WHOLE_SECOND_TIMESTAMPS(false),
    /** Data Center's nodes order equal sort values differently. */
    UNSTABLE_TIES(true),
    /** Data Center lists what validation would have refused in {@code warningMessages}. */
    UNVALIDATED_ERRORS_BECOME_WARNINGS(true),
    /** Past the result window Data Center answers an empty page, not a 500. */
    WINDOW_OVERFLOW_IS_EMPTY(false),
    /** Data Center before 11.3 does not tell its result window. */
    RESULT_WINDOW_IS_UNDISCLOSED(false),
    /** A date that the clocks skipped is a 400. */
    SPRING_GAP_IS_REFUSED(true),
    /** Cloud's search accepts unknown fields and values, which match nothing. */
    UNKNOWN_VALUES_MATCH_NOTHING(true),
    /** Cloud's search answers nonsense with no issues, as it did until October 2026. */
    BAD_SYNTAX_MATCHES_NOTHING(false),
    /** The last page has a null token instead of none. */
    NULL_TOKEN_ON_LAST_PAGE(false),
    /** An explicit null token is a 400. */
    NULL_TOKEN_IS_REFUSED(true),
    /** Cloud embeds the newest comments, not the oldest. */
    NEWEST_COMMENTS_ARE_EMBEDDED(true),
    /** Cloud leaves out {@code comment} and {@code worklog} when they are empty. */
    EMPTY_LISTS_ARE_OMITTED(true),
    /** Any array field, such as labels, bars the large bulk fetch. */
    ARRAYS_BAR_LARGE_BULKFETCH(true),
    /** Bulk fetch reads the lagging index, not the primary store. */
    BULKFETCH_LAGS(false),
    /** Bulk fetch returns archived issues, as a direct read does. */
    BULKFETCH_RETURNS_ARCHIVED(true),
    /** Data Center answers 403, not 404, for an issue that exists but is forbidden. */
    FORBIDDEN_ISSUE_IS_403(true),
    /** Data Center serves a bad personal access token as the anonymous user. */
    BAD_TOKEN_IS_ANONYMOUS(true),
    /** Data Center's {@code serverInfo} demands a login. */
    SERVER_INFO_NEEDS_LOGIN(false),
    VOTES_AND_WATCHES_MOVE_UPDATED(false),
    /** Editing or deleting a comment or worklog moves the issue's {@code updated}. */
    CHILD_EDITS_MOVE_UPDATED(true),
    LINKS_MOVE_BOTH_ISSUES(true),
    /** The object address in Data Center's sprint strings differs between reads. */
    SPRINT_ADDRESS_VARIES(true),
    /** The keys in Data Center's sprint strings are in alphabetical order. */
    SPRINT_KEYS_ARE_SORTED(false),
    /** Worklogs that went with their issue are not in the feed of deleted ones. */
    CASCADED_WORKLOGS_ARE_UNLISTED(true),
    /** Cloud refuses the {@code software/1.0} issue lists with a 403. */
    SOFTWARE_ROUTES_ARE_REFUSED(false),
    /** Cloud has removed the {@code agile/1.0} issue lists, unless it refuses their successors. */
    AGILE_ISSUE_ROUTES_ARE_REMOVED(true),
    /** Data Center before 10.3 has no {@code user/list}. */
    USER_LIST_IS_MISSING(false),
    /** Data Center gives an audit entry's author the directory's id, which is no user key. */
    AUDIT_AUTHOR_HAS_DIRECTORY_ID(true),
    /** A paused SLA has a breach time, which moves on with the clock. */
    PAUSED_SLA_HAS_BREACH_TIME(true),
    SLA_TIMES_HAVE_EPOCH_MILLIS(true),
    /** A site without Service Management answers 404, where one without its licence answers 403. Both are HTML. */
    MISSING_SERVICE_MANAGEMENT_IS_404(false),
    /** Data Center lists a group's members only for administrators. */
    GROUP_MEMBERS_NEED_ADMIN(true),
    /** Reusing a retired refresh token revokes its successors. */
    REFRESH_REUSE_REVOKES_GRANT(true),
    /** Hourly points are charged for rows that hold only an id. */
    ID_ROWS_COST_POINTS(true),
    /** Hourly points are charged to service accounts too. */
    SERVICE_ACCOUNTS_PAY_POINTS(true),
    /** A remote link is logged under the field of links between issues. */
    REMOTE_LINKS_ARE_LOGGED_AS_LINKS(false),
    /** A new commit in the development panel moves the issue's {@code updated}. */
    COMMITS_MOVE_UPDATED(false),
    /** The development panel and the sprint report refuse OAuth and scoped tokens. */
    PRIVATE_APIS_REFUSE_OAUTH(true),
    /** A sprint report's sum of no estimates has no value, not 0. */
    EMPTY_SUMS_HAVE_NO_VALUE(true);

    final boolean byDefault;

    Quirk(boolean byDefault) {
        this.byDefault = byDefault;
    }
}
