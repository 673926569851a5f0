package io.headrace.jira.catalogue;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.jira.row.RowKey;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RowSetTest {
    @Property(tries = 200, seed = "1")
    void theSameRowsComeBackInWhateverOrderTheBucketIsLoaded(@ForAll Map<String, Boolean> marked) {
        List<RowKey> all = new ArrayList<>(
                marked.keySet().stream().map(id -> RowKey.of(7L, id)).toList());
        Set<RowKey> some = marked.keySet().stream()
                .filter(marked::get)
                .map(id -> RowKey.of(7L, id))
                .collect(Collectors.toSet());

        String stored = RowSet.encode(some, new LinkedHashSet<>(all));
        Collections.reverse(all);

        assertThat(RowSet.decode(stored, new LinkedHashSet<>(all))).isEqualTo(some);
    }
}
