package io.headrace.simulator.jira;

import org.jspecify.annotations.Nullable;

/** Something that goes wrong, and when: by default once, on the next request that it can apply to. */
public final class Fault {
    enum Effect {
        STATUS,
        EMPTY_BODY,
        CUT_SHORT,
        STALLED,
        PROXY_PAGE,
        REPEATED_TOKEN,
        EMPTY_PAGE,
        SHORT_PAGE,
        ISSUE_ERRORS,
        WARNINGS,
        UNDECODABLE
    }

    final Effect effect;
    int status;

    @Nullable
    Integer retryAfter;

    int issuesAbove = -1;
    String path = "";
    long skipped;
    long times = 1;
    double probability = 1;

    private Fault(Effect effect) {
        this.effect = effect;
    }

    /** An error page in HTML, as from a gateway. */
    public static Fault status(int status) {
        Fault fault = new Fault(Effect.STATUS);
        fault.status = status;
        return fault;
    }

    public static Fault throttled(int retryAfterSeconds) {
        return status(429).retryAfter(retryAfterSeconds);
    }

    public static Fault throttledWithoutRetryAfter() {
        return status(429);
    }

    public static Fault emptyBody() {
        return new Fault(Effect.EMPTY_BODY);
    }

    public static Fault cutShort() {
        return new Fault(Effect.CUT_SHORT);
    }

    public static Fault stalled() {
        return new Fault(Effect.STALLED);
    }

    /** A single sign-on proxy's login page, with status 200. */
    public static Fault proxyPage() {
        return new Fault(Effect.PROXY_PAGE);
    }

    /** A page whose next token is the one that asked for it. */
    public static Fault repeatedToken() {
        return new Fault(Effect.REPEATED_TOKEN);
    }

    /** A page of a token-paged list with no rows, but a token. */
    public static Fault emptyPage() {
        return new Fault(Effect.EMPTY_PAGE);
    }

    /** A page of half the rows that it could hold. */
    public static Fault shortPage() {
        return new Fault(Effect.SHORT_PAGE);
    }

    /** A bulk fetch that lists every other issue under {@code issueErrors}. */
    public static Fault issueErrors() {
        return new Fault(Effect.ISSUE_ERRORS);
    }

    /** A search that loses half of its page and the pages after it, and says so only in a warning. */
    public static Fault warnings() {
        return new Fault(Effect.WARNINGS);
    }

    /** Every reply with more than this many issues with fields is broken JSON. */
    public static Fault undecodableAbove(int issues) {
        Fault fault = new Fault(Effect.UNDECODABLE).always();
        fault.issuesAbove = issues;
        return fault;
    }

    public Fault retryAfter(int seconds) {
        retryAfter = seconds;
        return this;
    }

    /** Only for requests whose path contains this text. */
    public Fault on(String pathPart) {
        path = pathPart;
        return this;
    }

    /** Lets this many matching requests pass first. */
    public Fault after(int requests) {
        skipped = requests;
        return this;
    }

    public Fault times(int count) {
        times = count;
        return this;
    }

    public Fault always() {
        times = Long.MAX_VALUE;
        return this;
    }

    /** Strikes each matching request with this chance, until the faults are cleared. */
    public Fault probability(double chance) {
        probability = chance;
        return always();
    }
}
