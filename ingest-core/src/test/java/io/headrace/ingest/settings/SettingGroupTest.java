package io.headrace.ingest.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.Importance;
import org.apache.kafka.common.config.ConfigValue;
import org.junit.jupiter.api.Test;

class SettingGroupTest {
    private enum Size {
        SMALL,
        EXTRA_LARGE
    }

    private final Syntax<Size> sizes = Syntax.choice(Size.class);
    private final ConfigDef definition = SettingGroup.in(new ConfigDef(), "All")
            .required("required", sizes, "Required", "Help.")
            .optional("optional", sizes, "Optional", "Help.")
            .defaulted("narrowed", sizes.where(Size.SMALL::equals, "Too large."), "small", "Narrowed", "Help.")
            .flag("flag", true, "Flag", "Help.")
            .integer("number", 1, 1, 9, "Number", "Help.")
            .definition();

    @Test
    void choicesAndFlagsListTheValuesThatTheyTake() {
        assertThat(definition.validate(Map.of()).stream()
                        .collect(Collectors.toMap(ConfigValue::name, ConfigValue::recommendedValues)))
                .isEqualTo(Map.of(
                        "required",
                        List.of("small", "extra_large"),
                        "optional",
                        List.of("", "small", "extra_large"),
                        "narrowed",
                        List.of("small"),
                        "flag",
                        List.of(true, false),
                        "number",
                        List.of()));
    }

    @Test
    void importanceFollowsTheKindOfSettingUnlessRanked() {
        SettingGroup.rank(definition, Importance.HIGH, List.of("flag"));
        SettingGroup.extendHelp(definition, "flag", "More.");
        assertThat(definition.configKeys().values())
                .extracting(key -> key.name + " " + key.importance + " " + key.documentation)
                .containsExactly(
                        "required HIGH Help.",
                        "optional MEDIUM Help.",
                        "narrowed MEDIUM Help.",
                        "flag HIGH Help. More.",
                        "number LOW Help.");
    }

    @Test
    void everyMistakeIsNotedOnItsKeyWhateverItsValueSays() {
        Problems problems = new Problems();
        assertThat(problems.parse(definition, Map.of("flag", "maybe", "number", "10")))
                .isEmpty();
        problems.check(() -> sizes.parse("other", "x for configuration flag"));
        assertThat(problems.byKey()).containsOnlyKeys("required", "flag", "number", "other");
        assertThatThrownBy(problems::throwIfAny)
                .hasMessageContainingAll("required", "maybe", "from 1 to 9", "Use one of");
    }
}
