package io.headrace.jira.catalogue;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.mirror.row.RowKey;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class RowSetTest {
    @Property(tries = 200, seed = "1")
    void theSameRowsComeBackInWhateverOrderTheBucketIsLoaded(@ForAll("markedRows") Map<RowKey, Boolean> marked) {
        List<RowKey> all = new ArrayList<>(marked.keySet());
        Set<RowKey> some = all.stream().filter(marked::get).collect(Collectors.toSet());

        String stored = RowSet.encode(some, new LinkedHashSet<>(all));
        Collections.reverse(all);

        assertThat(RowSet.decode(stored, new LinkedHashSet<>(all))).isEqualTo(some);
    }

    @Provide
    Arbitrary<Map<RowKey, Boolean>> markedRows() {
        Arbitrary<RowKey> anyText = Arbitraries.strings().map(id -> RowKey.of(7L, id));
        Arbitrary<RowKey> printingAlike = Arbitraries.<Object>of(7L, "7", 10L, "a", "a, 7", "7, a")
                .list()
                .ofMinSize(1)
                .ofMaxSize(3)
                .map(RowKey::new);
        return Arbitraries.maps(Arbitraries.oneOf(anyText, printingAlike), Arbitraries.of(true, false));
    }
}
