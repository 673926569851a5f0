package io.headrace.jira.count;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;

class StoredListingTest {
    @Property(seed = "1", tries = 200)
    void rangesComeBackAsTheyWere(
            @ForAll List<Set<@LongRange(max = 60) Long>> offsets, @ForAll @LongRange(max = 1L << 45) long base) {
        NavigableMap<Instant, IdSet> ranges = new TreeMap<>();
        for (Set<Long> range : offsets) {
            IdSet ids = new IdSet();
            range.forEach(offset -> ids.add(base + offset));
            ranges.put(ranges.isEmpty() ? Instant.MIN : Instant.ofEpochSecond(60L * (ranges.size() - 3)), ids);
        }

        NavigableMap<Instant, IdSet> read = StoredListing.decode(StoredListing.encode(ranges));

        assertThat(read.keySet()).isEqualTo(ranges.keySet());
        assertThat(read.values().stream().map(IdSet::toList))
                .isEqualTo(offsets.stream()
                        .map(range -> range.stream()
                                .sorted()
                                .map(offset -> base + offset)
                                .toList())
                        .toList());
    }
}
