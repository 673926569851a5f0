package io.headrace.jethro.output;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;

class FieldNamesTest {
    @Property(tries = 300, seed = "5")
    void anyLabelsBecomeLegalAndDistinct(
            @ForAll @Size(max = 12)
                    List<@Chars({'a', 'A', '_', '2', ' ', 'é', '世'}) @StringLength(max = 3) String> labels) {
        List<String> names = FieldNames.distinct(labels);

        assertThat(names).hasSameSizeAs(labels).allMatch(name -> name.matches("[A-Za-z_][A-Za-z0-9_]*"));
        assertThat(names.stream().map(name -> name.toLowerCase(Locale.ROOT))).doesNotHaveDuplicates();
    }
}
