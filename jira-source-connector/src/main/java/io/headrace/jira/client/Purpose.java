package io.headrace.jira.client;

/**
 * What a request is for. Work that recurs in the background has an allowance, a part of each hour's points. The
 * allowances add up to 15%, which leaves a tenth of the quota for live work within a quarter in all.
 */
public enum Purpose {
    /** Polls, and whatever they wait for. */
    LIVE(1),
    /** Catalogue rounds at times that the user chose, and following many deletions at once. */
    REQUESTED(1),
    /** Listing the last minutes again. The poll spaces this by its allowance, and never waits for it. */
    OVERLAP(0.025),
    /** The list of fields, which is likewise spaced and never waited for. */
    FIELDS(0.005),
    RETRIES(0.01),
    LAST_DAY(0.03),
    /** With the rolling re-read. */
    RECONCILIATION(0.05),
    CATALOGUE(0.03);

    final double allowance;

    Purpose(double allowance) {
        this.allowance = allowance;
    }
}
