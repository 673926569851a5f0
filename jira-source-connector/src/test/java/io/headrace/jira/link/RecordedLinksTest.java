package io.headrace.jira.link;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.headrace.jira.RecordedData;
import io.headrace.jira.issue.Families;
import io.headrace.jira.issue.Family;
import io.headrace.jira.issue.FieldCatalog;
import io.headrace.jira.issue.RecordSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Real sites' links, histories and Development fields. */
class RecordedLinksTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    @Test
    void everyRecordedLinkIsARowAndThoseThatDevLakeTakesForCommitsAreCommits() throws IOException {
        RecordSettings records = RecordSettings.of(Map.of());
        Families families = new Families(records, "", RemoteLinks.NAME::equals, List.of(RemoteLinks.stream(records)));
        List<String> urls = new ArrayList<>();
        for (int number = 1; number <= 20; number++) {
            JsonNode links = JSON.readTree(RecordedData.at("jira/devlake/cloud/remotelink-" + number + ".json")
                    .toFile());
            ObjectNode issue = JSON.createObjectNode().put("id", number);
            RemoteLinks.holderIn(issue).set("links", links);
            Family family = families.render(issue, FieldCatalog.EMPTY);
            List<String> own = family.rows().values().stream()
                    .flatMap(List::stream)
                    .map(row -> row.value().getString("url"))
                    .toList();

            // Some recordings hold a link twice, once with its host replaced.
            Map<JsonNode, String> urlById = new HashMap<>();
            links.forEach(
                    link -> urlById.put(link.path("id"), link.at("/object/url").asText()));

            assertThat(family.warnings()).isEmpty();
            assertThat(own).containsExactlyInAnyOrderElementsOf(urlById.values());
            urls.addAll(own);
        }

        assertThat(urls.stream().flatMap(url -> LinkedCommit.at(url).stream()).map(LinkedCommit::sha))
                .hasSize(9)
                .isEqualTo(urls.stream()
                        .filter(url -> url.matches(".*/commit/[0-9a-f]{40}"))
                        .map(url -> url.substring(url.length() - 40))
                        .toList());
    }

    @Test
    void recordedHistoriesShowRemoteLinksAndLinksBetweenIssuesDoNot() throws IOException {
        Map<String, Set<Boolean>> signs = new HashMap<>();
        for (String item : recorded("\\{[^{}]{0,600}\"field\":\"(?:RemoteIssue)?Link\"[^{}]*+}", "Link\"")) {
            signs.computeIfAbsent(JSON.readTree(item).path("field").asText(), field -> new HashSet<>())
                    .add(RemoteLinks.areLogged(
                            JSON.readTree("{\"changelog\":{\"histories\":[{\"items\":[" + item + "]}]}}")));
        }

        assertThat(signs).isEqualTo(Map.of("RemoteIssueLink", Set.of(true), "Link", Set.of(false)));
    }

    @Test
    void recordedDevelopmentFieldsShowActivityUnlessTheyCountNothing() throws IOException {
        Map<String, Set<Boolean>> signs = new HashMap<>();
        for (String value :
                recorded("\"\\{(?:summaryBean|repository|pullrequest)=(?:[^\"\\\\]++|\\\\.)*+\"", "cachedValue")) {
            signs.computeIfAbsent(value.substring(2, value.indexOf('=')), kind -> new HashSet<>())
                    .add(DevelopmentPanel.showsActivity(
                            JSON.readTree("{\"fields\":{\"customfield_1\":" + value + "}}")));
        }

        assertThat(signs.get("repository")).containsOnly(true);
        assertThat(signs.get("pullrequest")).containsOnly(true);
        assertThat(signs.get("summaryBean")).contains(false);
    }

    private static List<String> recorded(String pattern, String hint) throws IOException {
        List<String> found = new ArrayList<>();
        try (Stream<Path> files = Files.walk(RecordedData.at("jira"))) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".json")).toList()) {
                String text = Files.readString(file);
                if (text.contains(hint)) {
                    Pattern.compile(pattern)
                            .matcher(text)
                            .results()
                            .map(MatchResult::group)
                            .forEach(found::add);
                }
            }
        }
        return found;
    }
}
