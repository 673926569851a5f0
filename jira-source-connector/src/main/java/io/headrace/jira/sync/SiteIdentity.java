package io.headrace.jira.sync;

import io.headrace.ingest.IngestionResult;
import io.headrace.ingest.JobContext;
import io.headrace.ingest.Jobs;
import io.headrace.ingest.Receipt;
import io.headrace.ingest.settings.Syntax;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.Site;
import io.headrace.jira.offsets.OffsetKeys;
import io.headrace.mirror.offsets.OffsetFormat;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.connect.errors.ConnectException;

/** Which site the offsets describe, and since when. */
public record SiteIdentity(Instant firstStart) {

    private static final String SITE = "site";
    private static final String ADDRESS = "address";
    private static final String FIRST_START = "firstStart";

    /**
     * Records the site on the first start, and on later ones refuses any other: its ids mean other issues.
     *
     * @param binding whether the first start decides what is read, so that all tasks must wait until it is stored
     */
    public static SiteIdentity establish(Jira jira, Jobs jobs, boolean binding) throws InterruptedException {
        Site site = jira.site();
        JobContext context = jobs.context();
        Map<String, Object> stored = OffsetFormat.readable(context.storedOffset(OffsetKeys.ORIGIN));
        while (stored.isEmpty() && binding && jobs.taskIndex() > 0) {
            context.pause(SyncOffsets.READ_INTERVAL);
            stored = context.storedOffset(OffsetKeys.ORIGIN);
        }
        if (stored.isEmpty()) {
            Instant now = jira.now();
            Receipt receipt = context.emit(IngestionResult.under(OffsetKeys.ORIGIN)
                    .reaching(OffsetFormat.versioned(
                            Map.of(SITE, site.identity(), ADDRESS, site.address(), FIRST_START, now.toString()))));
            if (binding) {
                receipt.awaitStored();
            }
            return new SiteIdentity(now);
        }
        if (!site.identity().equals(stored.get(SITE))) {
            throw new ConnectException("This connector's offsets describe " + stored.get(ADDRESS)
                    + ", and jira.url now leads to another site, " + site.address()
                    + ". Restore jira.url, or read the other site with a new connector name and topic.prefix."
                    + " If the site itself has moved, stop the connector and PATCH the offset {\"state\":\"origin\"}"
                    + " to have \"site\":\"" + site.identity() + "\".");
        }
        return new SiteIdentity(firstStartIn(stored));
    }

    static void check(Map<String, ?> offset) {
        if (!(OffsetFormat.readable(offset).get(SITE) instanceof String)) {
            throw new ConnectException("The origin needs its site. Copy its offset, and change only that field.");
        }
        firstStartIn(offset);
    }

    private static Instant firstStartIn(Map<String, ?> offset) {
        return Syntax.START_INSTANT.parse(FIRST_START, Objects.toString(offset.get(FIRST_START), ""));
    }
}
