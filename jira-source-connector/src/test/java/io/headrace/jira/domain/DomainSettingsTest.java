package io.headrace.jira.domain;

import static io.headrace.jira.domain.DevLakeFixtures.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.domain.StandardType;
import io.headrace.jira.issue.OwnedStream;
import io.headrace.jira.issue.RecordSettings;
import io.headrace.jira.mention.Mentions;
import io.headrace.jira.stream.KnownStream;
import io.headrace.simulator.jira.Deployment;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.AlphaChars;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.NotBlank;
import org.apache.kafka.common.config.ConfigException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DomainSettingsTest {
    private static final SiteFacts NOTHING = new FixedDirectory(Map.of());

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    ''                                 | Story             | REQUIREMENT
                    ''                                 | new feature       | REQUIREMENT
                    ''                                 | [System] Incident | INCIDENT
                    ''                                 | Spike             | SPIKE
                    story = other; Spike: Task         | Story             | OTHER
                    story = other; Spike: Task         | Spike             | TASK
                    "Fix, urgent=bug", Check=Sub-task  | Fix,  urgent      | BUG
                    "Fix, urgent=bug", Check=Sub-task  | Check             | SUBTASK
                    """)
    void typesHaveDefaultsAndOverrides(String setting, String name, String standard) {
        Standards standards = new Standards(DomainSite.settings(Map.of("domain.types", setting)), NOTHING);

        assertThat(standards.type(type(name))).isEqualTo(standard);
    }

    @Test
    void aTranslatedTypeIsKnownByItsOriginalName() {
        SiteFacts translating = new FixedDirectory(Map.of(), Map.of("1", "Story"));

        assertThat(new Standards(DomainSite.settings(Map.of()), translating).type(type("故事")))
                .isEqualTo("REQUIREMENT");
    }

    @Test
    void aStatusOverrideForOneTypeBeatsOneForAll() {
        Standards standards = new Standards(
                DomainSite.settings(Map.of("domain.statuses", "Won’t do/Dup=other, bug / won't do/dup=in progress")),
                NOTHING);
        SiteFacts.Status status = new SiteFacts.Status("Won't Do/Dup", "done");

        assertThat(standards.status(type("Bug"), status)).isEqualTo("IN_PROGRESS");
        assertThat(standards.status(type("Story"), status)).isEqualTo("OTHER");
    }

    @Property(seed = "7", tries = 200)
    void anyQuotedNameCanBeOverridden(
            @ForAll @NotBlank @AlphaChars @Chars({' ', ',', ';', '=', ':', '/', '\''}) String name,
            @ForAll StandardType type) {
        String pair = '"' + "x" + name + '=' + type.name().toLowerCase(Locale.ROOT) + '"';

        assertThat(DomainSite.settings(Map.of("domain.types", pair)).types().find("X" + name))
                .isEqualTo(type.name());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    domain.types          | Story                 | is not a pair such as Epic=REQUIREMENT
                    domain.types          | Story=REQUIRMENT      | is not one of requirement, bug
                    domain.types          | Story=BUG, story=TASK | both BUG and TASK
                    domain.statuses       | Rejected=REJECTED     | is not one of todo, in_progress, done, other
                    domain.due.date.field | Target end            | customfield_
                    connection.id         | 0                     | from 1
                    """)
    void aMistakeNamesItsKeyAndRemedy(String key, String value, String message) {
        assertThatExceptionOfType(ConfigException.class)
                .isThrownBy(() -> DomainSite.settings(Map.of(key, value)))
                .withMessageContainingAll(key, message);
    }

    @Test
    void namesAreCheckedAgainstTheSite() {
        DomainSite domain = new DomainSite(Deployment.CLOUD, 0);
        DomainCheck.run(
                DomainSite.settings(
                        Map.of("domain.types", "EPIC=requirement", "domain.statuses", "Bug/In review=done")),
                domain.jira);

        Map.of(
                        Map.of("domain.types", "Stroy=BUG"), "Did you mean 'story'?",
                        Map.of("domain.statuses", "In Reveiw=DONE"), "Did you mean 'in review'?",
                        Map.of("domain.statuses", "Bugs/Done=OTHER"), "issue type and status",
                        Map.of("domain.due.date.field", "10016"), "no date field")
                .forEach((settings, message) -> assertThatExceptionOfType(ConfigException.class)
                        .isThrownBy(() -> DomainCheck.run(DomainSite.settings(settings), domain.jira))
                        .withMessageContainingAll(settings.keySet().iterator().next(), message));
    }

    @Test
    void anOverrideResendsOnlyTheStreamsThatItChanges() {
        assertThat(reshapedBy(Map.of("domain.types", "Epic=REQUIREMENT"))).containsExactly("domain.issues");
        assertThat(reshapedBy(Map.of("domain.statuses", "Done=OTHER")))
                .containsExactly("domain.issues", "domain.issue_changelogs");
    }

    @Test
    void theKnownStreamsAreThoseThatExist() {
        DomainSite site = new DomainSite(Deployment.CLOUD, 0);
        JiraDomain domain =
                new JiraDomain(DomainSite.settings(Map.of()), RecordSettings.of(Map.of()), site.jira, name -> true);

        assertThat(JiraDomain.known())
                .containsExactlyInAnyOrderElementsOf(Stream.concat(
                                owned(Map.of()).stream()
                                        .map(it -> new KnownStream(it.name(), KnownStream.Kind.ISSUE_OWNED)),
                                domain.listed(stream -> Mentions.NONE, Optional.empty()).stream()
                                        .map(it -> new KnownStream(it.name(), KnownStream.Kind.MIRROR)))
                        .toList());
    }

    private static List<String> reshapedBy(Map<String, String> settings) {
        List<Integer> shapes = owned(Map.of()).stream().map(OwnedStream::shape).toList();
        return owned(settings).stream()
                .filter(stream -> !shapes.contains(stream.shape()))
                .map(OwnedStream::name)
                .toList();
    }

    private static List<OwnedStream> owned(Map<String, String> settings) {
        Conversion conversion = new Conversion(DomainSite.settings(settings), RecordSettings.of(settings), "");
        return JiraDomain.owned(conversion, NOTHING, name -> true);
    }

    private static JsonNode type(String name) {
        return json("{}").put("id", "1").put("name", name);
    }
}
