package io.headrace.jira.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.headrace.ingest.settings.Problems;
import io.headrace.ingest.testing.Reference;
import io.headrace.jira.JiraSourceConnector;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.ConfigValue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class JiraConfigTest {
    private static final Path DOCS = Path.of(System.getProperty("headrace.root"), "docs");

    @Test
    void anAddressAndAPrefixAreEnough() {
        JiraConfig config = JiraConfig.from(settings());

        assertThat(config.connection().maxConcurrentRequests()).isEqualTo(10);
        assertThat(config.streams().selected())
                .singleElement()
                .matches(stream -> stream.name().equals("issues"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    jira.jql=a = 1 & jira.projects=A                     | jira.projects            | cannot be combined with jira.jql
                    jira.jql=a = 1 & jira.filter.id=1                    | jira.filter.id           | cannot be combined with jira.jql
                    jira.jql=(a = 1                                      | jira.jql                 | never closed
                    jira.filter.id=My filter                             | jira.filter.id           | number
                    jira.updated.from=2025-02-01 & jira.updated.to=2025-01-31 | jira.updated.to     | before jira.updated.from
                    jira.username=a                                      | jira.api.token           | anonymous
                    jira.password=hidden                                 | jira.username            | needed
                    jira.api.token=hidden & jira.password=hidden         | jira.password            | not both
                    jira.api.token=Bearer hidden                         | jira.api.token           | Copy the token again
                    jira.oauth.refresh.token=hidden                      | jira.oauth.client.id     | OAuth needs it
                    jira.oauth.client.id=a                               | jira.oauth.client.secret | OAuth needs it
                    jira.url=https://a:hidden@jira.invalid               | jira.url                 | their own settings
                    jira.proxy.url=a:hidden@proxy.invalid:3128           | jira.proxy.url           | their own settings
                    jira.proxy.url=https://proxy.invalid                 | jira.proxy.url           | by http
                    jira.proxy.url=proxy.invalid & jira.proxy.username=a | jira.proxy.password      | both
                    jira.ssl.keystore.key=hidden                         | jira.ssl.keystore.certificate.chain | both
                    max.requests.per.second=0                            | max.requests.per.second  | leave it out
                    """)
    void refusesAMistakeWithItsRemedyAndQuotesNoSecret(String given, String atFault, String message) {
        Map<String, String> settings = settings(given.split(" & ", -1));
        Problems problems = new Problems();

        assertThat(JiraConfig.read(settings, problems)).isEmpty();
        assertThat(problems.byKey()).containsOnlyKeys(atFault);
        assertThatExceptionOfType(ConfigException.class)
                .isThrownBy(() -> JiraConfig.from(settings))
                .withMessageContainingAll(atFault, message)
                .withMessageNotContaining("hidden");
    }

    /** A configuration pasted from elsewhere lacks required keys too. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    jira.project=A                        | Did you mean 'jira.projects'
                    domain.type=Epic=TASK                 | Did you mean 'domain.types'
                    JIRA.JQL=a = 1                        | Did you mean 'jira.jql'
                    jira.resources=issues                 | `streams`
                    bearer.token=hidden                   | `jira.api.token`
                    https.ssl.truststore.password=hidden  | `jira.ssl.truststore.password`
                    https.ssl.enabled=true                | Remove it
                    confluent.topic.bootstrap.servers=a:1 | no licence
                    personal_data=drop                    | Did you mean 'personal.data'
                    projects=A                            | Did you mean 'jira.projects'
                    """)
    void refusesAStrayKeyWhateverElseIsMissing(String given, String message) {
        Map<String, String> settings = settings(given);
        settings.remove("topic.prefix");
        String key = given.substring(0, given.indexOf('='));

        assertThat(new JiraSourceConnector().validate(settings).configValues())
                .filteredOn(value -> value.name().equals(key))
                .flatExtracting(ConfigValue::errorMessages)
                .singleElement()
                .asString()
                .contains(key, message)
                .doesNotContain("hidden");
    }

    static Stream<String> secrets() {
        return JiraConfig.definition().configKeys().values().stream()
                .filter(key -> key.type == ConfigDef.Type.PASSWORD)
                .map(key -> key.name);
    }

    @ParameterizedTest
    @MethodSource("secrets")
    void refusesAnUnresolvedReferenceInASecret(String key) {
        assertThatThrownBy(() -> new JiraSourceConnector().start(settings(key + "=${vault:path:key}")))
                .hasMessageContaining(key + " holds a reference");
    }

    @Test
    void printsNoSecret() {
        JiraConfig config = JiraConfig.from(settings(
                "jira.api.token=hidden", "personal.data=pseudonymize", "personal.data.key=hidden-hidden-hidden"));

        assertThat(config.toString()).doesNotContain("hidden");
    }

    @Test
    void everySettingHasAGroupANameAndHelp() {
        assertThat(JiraConfig.definition().configKeys().values())
                .allSatisfy(key -> assertThat(Stream.of(key.group, key.displayName, key.documentation))
                        .noneMatch(String::isBlank));
    }

    @Test
    void aConnectUiIsGivenEveryChoiceAndWhatMattersMost() {
        Map<String, ConfigValue> shown = JiraConfig.definition().validateAll(settings());
        Map<String, ConfigDef.ConfigKey> keys = JiraConfig.definition().configKeys();
        assertThat(keys.values())
                .filteredOn(key -> key.type == ConfigDef.Type.BOOLEAN
                        || String.valueOf(key.validator).startsWith("one of"))
                .isNotEmpty()
                .allSatisfy(key ->
                        assertThat(shown.get(key.name).recommendedValues()).hasSizeGreaterThan(1));
        assertThat(shown.get("personal.data").recommendedValues()).containsExactly("keep", "pseudonymize", "drop");
        assertThat(Stream.of("jira.url", "jira.api.token", "poll.interval", "jira.proxy.url")
                        .map(key -> keys.get(key).importance.name()))
                .containsExactly("HIGH", "HIGH", "MEDIUM", "LOW");
    }

    @Test
    void theReferenceIsCurrent() throws IOException {
        Reference.check(DOCS.resolve("jira-settings.md"), """
                # Jira settings

                The settings of `io.headrace.jira.JiraSourceConnector`, generated from the code. [jira.md](jira.md) shows how
                they fit together. Durations are written as in `500ms`, `30s`, `5m`, `12h` or `1d`. Lists take commas or
                semicolons, and quotes around an item that holds one.
                """ + Reference.markdown(JiraConfig.definition()));
    }

    @Test
    void theMigrationGuideGivesTheSameAdvice() throws IOException {
        Path guide = DOCS.resolve("migrating.md");

        Reference.checkPart(
                guide,
                "confluent",
                ConfluentSettings.table(JiraConfig.definition().names()));
        Reference.checkPart(guide, "synonyms", SettingSynonyms.table());
    }

    @ParameterizedTest
    @ValueSource(strings = {"jira.md", "migrating.md"})
    void theGuidesNameOnlyRealSettings(String page) throws IOException {
        Set<String> own = JiraConfig.definition().names();

        assertThat(Pattern.compile("`(jira\\.[a-z.]+)`")
                        .matcher(Files.readString(DOCS.resolve(page)))
                        .results()
                        .map(key -> key.group(1)))
                .isNotEmpty()
                .allMatch(key -> own.contains(key)
                        || ConfluentSettings.adviceOn(key, own).isPresent());
    }

    private static Map<String, String> settings(String... pairs) {
        Map<String, String> settings = new HashMap<>(Map.of("jira.url", "jira.invalid", "topic.prefix", "jira"));
        for (String pair : pairs) {
            String[] parts = pair.split("=", 2);
            settings.put(parts[0], parts[1]);
        }
        return settings;
    }
}
