package io.headrace.jira.sync;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Orders overlapping looks at one issue. Each claims the issue before asking Jira, and only the latest claim may act on
 * its answer. So a slow read cannot undo a later one, or bring back a deleted issue.
 */
final class Claims {
    private final Map<Long, Claim> latest = new ConcurrentHashMap<>();

    Claim claim(Collection<Long> ids) {
        Claim claim = new Claim(List.copyOf(ids));
        ids.forEach(id -> latest.put(id, claim));
        return claim;
    }

    /** Claims those of the ids that nobody is looking at. */
    Claim claimFree(Collection<Long> ids) {
        return claim(ids.stream().filter(id -> !latest.containsKey(id)).toList());
    }

    final class Claim {
        private final List<Long> ids;

        private Claim(List<Long> ids) {
            this.ids = ids;
        }

        List<Long> ids() {
            return ids;
        }

        boolean holds(long id) {
            return equals(latest.get(id));
        }

        /** Moves to a new claim those of the ids that this one still holds. */
        Claim splitOff(List<Long> part) {
            Claim split = new Claim(part);
            part.forEach(id -> latest.replace(id, this, split));
            return split;
        }

        void release() {
            ids.forEach(id -> latest.remove(id, this));
        }
    }
}
