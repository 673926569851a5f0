package io.headrace.simulator.jira;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;

/** The switches and caps of one site. They may be changed while it serves. */
public final class Behaviour {
    /** The forms in which the bulk changelog's {@code created} has been seen or described. */
    public enum ChangelogDates {
        MILLIS,
        MILLIS_AS_TEXT,
        SECONDS,
        TIMESTAMP
    }

    private final Deployment deployment;
    private final Map<Quirk, Boolean> quirks = new ConcurrentHashMap<>();
    private final Map<Limit, Integer> limits = new ConcurrentHashMap<>();
    private final Set<Feature> disabled = ConcurrentHashMap.newKeySet();
    private volatile ChangelogDates changelogDates = ChangelogDates.MILLIS;
    private volatile boolean latencyModel;
    private volatile Duration dateHeaderError = Duration.ZERO;

    volatile Duration countLag = Duration.ofSeconds(10);
    volatile double countError;
    volatile boolean historyEndpointsAreEmpty;
    volatile boolean embeddedHistoryHidesItsTotal;

    Behaviour(Deployment deployment) {
        this.deployment = deployment;
    }

    public Behaviour set(Quirk quirk, boolean on) {
        quirks.put(quirk, on);
        return this;
    }

    public boolean has(Quirk quirk) {
        return quirks.getOrDefault(quirk, quirk.byDefault);
    }

    public boolean has(Feature feature) {
        return !disabled.contains(feature);
    }

    public Behaviour disable(Feature feature) {
        disabled.add(feature);
        return this;
    }

    /** Tosses a coin for each quirk. */
    public Behaviour randomQuirks(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        for (Quirk quirk : Quirk.values()) {
            set(quirk, random.nextBoolean());
        }
        return this;
    }

    public Behaviour limit(Limit limit, int value) {
        limits.put(limit, value);
        return this;
    }

    public int limit(Limit limit) {
        return limits.getOrDefault(limit, limit.usual(deployment));
    }

    /** Shrinks every page and embedded list whose rest this deployment lets a client ask for. */
    public Behaviour smallPages(int size) {
        List.of(
                        Limit.SEARCH_PAGE,
                        Limit.ID_PAGE,
                        Limit.BULK_CHANGELOG_PAGE,
                        Limit.EMBEDDED_COMMENTS,
                        Limit.EMBEDDED_WORKLOGS,
                        Limit.COMMENT_PAGE,
                        Limit.CHANGELOG_PAGE,
                        Limit.WORKLOG_FEED_PAGE,
                        Limit.LIST_PAGE)
                .forEach(limit -> limit(limit, size));
        return deployment == Deployment.CLOUD
                ? limit(Limit.EMBEDDED_HISTORIES, size).limit(Limit.WORKLOG_PAGE, size)
                : this;
    }

    /** Cloud's two changelog endpoints return no entries, while issues still embed and count theirs. */
    public Behaviour historyEndpointsAreEmpty(boolean on) {
        historyEndpointsAreEmpty = on;
        return this;
    }

    /** The {@code total} of an embedded history counts only the entries that are embedded. */
    public Behaviour embeddedHistoryHidesItsTotal(boolean on) {
        embeddedHistoryHidesItsTotal = on;
        return this;
    }

    /** How far Cloud's count trails its search for later edits: 10 seconds unless set. */
    public Behaviour countLag(Duration lag) {
        countLag = lag;
        return this;
    }

    /** Makes each of Cloud's counts wrong by up to this fraction, either way. */
    public Behaviour countError(double fraction) {
        countError = fraction;
        return this;
    }

    public Behaviour changelogDates(ChangelogDates form) {
        changelogDates = form;
        return this;
    }

    /** Shifts the {@code Date} header of every reply, as a proxy with a wrong clock does. The site's clock stays right. */
    public Behaviour dateHeaderError(Duration error) {
        dateHeaderError = error;
        return this;
    }

    Duration dateHeaderError() {
        return dateHeaderError;
    }

    ChangelogDates changelogDates() {
        return changelogDates;
    }

    /** 300 ms a request, 3 ms an issue with fields, and 0.1 ms an id-only row or bulk changelog entry. */
    public Behaviour latencyModel(boolean on) {
        latencyModel = on;
        return this;
    }

    Duration latency(int issues, int lightRows) {
        return latencyModel ? Duration.ofMillis(300 + 3L * issues).plusNanos(100_000L * lightRows) : Duration.ZERO;
    }
}
