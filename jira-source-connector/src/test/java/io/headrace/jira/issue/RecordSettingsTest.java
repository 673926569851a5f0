package io.headrace.jira.issue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.apache.kafka.common.config.ConfigException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecordSettingsTest {
    @Test
    void takesSettingsAsPeopleTypeThem() {
        RecordSettings settings = RecordSettings.of(Map.of(
                "custom.fields", " CustomField_10020 : Team; cf[10016], 10001, *",
                "change.ignore.fields", "cf[10019], votes",
                "text.format", "HTML",
                "max.record.bytes", "2 MB"));

        assertThat(settings.customFields().all()).isTrue();
        assertThat(settings.customFields().named())
                .isEqualTo(Map.of(
                        "customfield_10020",
                        "team",
                        "customfield_10016",
                        "customfield_10016",
                        "customfield_10001",
                        "customfield_10001"));
        assertThat(settings.ignoredFields()).containsExactly("customfield_10019", "votes");
        assertThat(settings.textFormat()).isEqualTo(RecordSettings.TextFormat.HTML);
        assertThat(settings.maxRecordBytes()).isEqualTo(2 << 20);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            custom.fields       | Story Points            | not the id of a custom field
            custom.fields       | 1:team, 2:team          | repeats a field or an alias
            custom.fields       | 1:9lives                | cannot be an alias
            custom.fields       | 1:customfield_2         | cannot be an alias
            story.points.fields | points                  | not the id of a custom field
            max.record.bytes    | 100                     | between 16KB and 1GB
            personal.data       | pseudonymize            | personal.data.key
            """)
    void refusesWhatCannotWork(String key, String value, String reason) {
        assertThatThrownBy(() -> RecordSettings.of(Map.of(key, value)))
                .isInstanceOf(ConfigException.class)
                .hasMessageContainingAll(key, reason);
    }

    @Test
    void neverShowsThePseudonymKey() {
        String key = "a-secret-of-enough-length";
        assertThat(RecordSettings.of(Map.of("personal.data", "pseudonymize", "personal.data.key", key))
                        .toString())
                .doesNotContain(key);
        assertThatThrownBy(() ->
                        RecordSettings.of(Map.of("personal.data", "pseudonymize", "personal.data.key", "hunter2")))
                .hasMessageNotContaining("hunter2");
    }
}
