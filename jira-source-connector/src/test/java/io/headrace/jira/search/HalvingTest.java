package io.headrace.jira.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class HalvingTest {
    @Property(seed = "4", tries = 200)
    void readsEveryGoodItemOnceAndNamesTheBadOnes(
            @ForAll @IntRange(max = 200) int count,
            @ForAll @IntRange(min = 1, max = 64) int limit,
            @ForAll @IntRange(min = 1, max = 64) int mostPerReply,
            @ForAll @Size(max = 10) Set<@IntRange(max = 200) Integer> bad) {
        List<Integer> items = IntStream.range(0, count).boxed().toList();
        List<Integer> read = new ArrayList<>();

        List<Integer> failed = Halving.inBatchesOf(() -> limit).read(items, batch -> {
            assertThat(batch).hasSizeBetween(1, limit);
            int served = batch.stream().anyMatch(bad::contains) ? 0 : Math.min(mostPerReply, batch.size());
            read.addAll(batch.subList(0, served));
            return batch.subList(served, batch.size());
        });

        assertThat(failed).isEqualTo(items.stream().filter(bad::contains).toList());
        assertThat(read)
                .isEqualTo(items.stream().filter(item -> !bad.contains(item)).toList());
    }
}
