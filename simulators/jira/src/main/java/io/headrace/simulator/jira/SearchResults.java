package io.headrace.simulator.jira;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The matches of a plan in order: generated issues, which never change, merged with the few that were touched. */
final class SearchResults {
    private static final int WORTH_CACHING = 6000;

    private final SiteState site;
    private final SearchPlan plan;
    private final SortOrder order;
    private final int[] generated;
    private final List<Hit> touched = new ArrayList<>();

    private final class Hit implements Comparable<Hit> {
        final long id;
        final long[] key;

        Hit(Issue issue) {
            id = issue.id;
            key = order.key(issue);
        }

        @Override
        public int compareTo(Hit other) {
            return Arrays.compare(key, other.key);
        }
    }

    /** As the index stands at a time; {@code Long.MAX_VALUE} gives the truth. */
    SearchResults(SiteState site, SearchPlan plan, long at, int node) {
        this.site = site;
        this.plan = plan;
        this.order = new SortOrder(site, plan.orderBy, node);
        for (long id : plan.ids == null ? site.issues.touched() : plan.ids) {
            Issue issue = plan.counting
                    ? site.issues.counted(id, at, plan.needsDetails)
                    : site.issues.searchable(id, plan.indexTime(id, at), plan.needsDetails);
            if (issue != null && plan.matches.test(issue)) {
                touched.add(new Hit(issue));
            }
        }
        Collections.sort(touched);
        generated = plan.ids == null ? generatedMatches(node) : new int[0];
    }

    int total() {
        long superseded = generated.length == 0
                ? 0
                : site.issues.touched().stream()
                        .map(site.workload::index)
                        .filter(index -> index >= 0 && matches(index))
                        .count();
        return generated.length - (int) superseded + touched.size();
    }

    /** The ids from an offset on. */
    List<Long> page(int offset, int size) {
        return merge(0, 0, offset, size);
    }

    /** The ids that sort after the key. */
    List<Long> after(long[] key, int size) {
        return merge(
                firstAfter(key, generated.length, this::generatedHit),
                firstAfter(key, touched.size(), touched::get),
                0,
                size);
    }

    long[] key(Issue issue) {
        return order.key(issue);
    }

    private List<Long> merge(int fromGenerated, int fromTouched, int skip, int size) {
        List<Long> ids = new ArrayList<>();
        int g = fromGenerated;
        int t = fromTouched;
        int skipped = 0;
        while (ids.size() < size && (g < generated.length || t < touched.size())) {
            boolean takeGenerated = g < generated.length
                    && (t == touched.size() || generatedHit(g).compareTo(touched.get(t)) < 0);
            long id = takeGenerated ? site.workload.id(generated[g++]) : touched.get(t++).id;
            if (takeGenerated && site.issues.touched().contains(id)) {
                continue;
            }
            if (skipped < skip) {
                skipped++;
            } else {
                ids.add(id);
            }
        }
        return ids;
    }

    private static int firstAfter(long[] key, int length, IntFunction<Hit> hits) {
        int low = 0;
        int high = length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (Arrays.compare(hits.apply(middle).key, key) <= 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private int[] generatedMatches(int node) {
        int from = site.workload.firstActiveAt(plan.activeFrom);
        int to = site.workload.firstCreatedAfter(plan.createdUntil);
        if (!plan.repeatable || to - from < WORTH_CACHING) {
            return scan(from, to);
        }
        Object key = List.of(
                plan.jql,
                plan.orderBy,
                node,
                site.catalogue.revision(),
                site.profileZone,
                site.indexPrecision(),
                site.has(Quirk.ID_SORTS_LIKE_KEY));
        return site.searches.get(key, () -> scan(from, to));
    }

    private int[] scan(int from, int to) {
        int[] indexes = IntStream.range(from, to).filter(this::matches).toArray();
        long[] previous = {};
        for (int index : indexes) {
            long[] key = order.key(site.workload.outline(index));
            if (Arrays.compare(previous, key) > 0) {
                return IntStream.of(indexes)
                        .mapToObj(each -> new Hit(site.workload.outline(each)))
                        .sorted()
                        .mapToInt(hit -> site.workload.index(hit.id))
                        .toArray();
            }
            previous = key;
        }
        return indexes;
    }

    private boolean matches(int index) {
        Issue issue = site.issues.generated(index, plan.needsDetails);
        return plan.matches.test(issue) && site.issues.mayBrowse(issue);
    }

    private Hit generatedHit(int position) {
        return new Hit(site.workload.outline(generated[position]));
    }
}
