package io.headrace.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.headrace.sandbox.cluster.Plugins;
import io.headrace.sandbox.cluster.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArchiveIT {
    @TempDir
    static Path pluginPath;

    private static Path folder;

    @BeforeAll
    static void unzip() throws IOException {
        folder = Plugins.unzipArchive(pluginPath);
    }

    @Test
    void hasTheLayoutOfConfluentHub() throws IOException {
        assertThat(list(pluginPath)).containsExactly(folder.getFileName().toString());
        assertThat(list(folder)).containsExactlyInAnyOrder("manifest.json", "lib", "etc", "doc", "assets");
        assertThat(list(folder.resolve("etc"))).isEqualTo(list(Project.root().resolve("config")));
        assertThat(list(folder.resolve("doc"))).contains("LICENSE", "NOTICE");
    }

    @Test
    void carriesTheTopLevelManifestWhichNamesIt() throws IOException {
        assertThat(folder.resolve("manifest.json"))
                .hasSameBinaryContentAs(Project.root().resolve("manifest.json"));

        JsonNode manifest = manifest();
        assertThat(folder)
                .hasFileName(String.join(
                        "-",
                        manifest.at("/owner/username").asText(),
                        manifest.path("name").asText(),
                        manifest.path("version").asText()));
        assertThat(manifest.path("component_types").toString()).isEqualTo("[\"source\"]");
        assertThat(manifest.findValuesAsText("logo"))
                .isNotEmpty()
                .allSatisfy(logo -> assertThat(folder.resolve(logo)).isNotEmptyFile());
    }

    @Test
    void theManifestHasTheVersionAndReleaseDateOfTheChangelog() throws IOException {
        JsonNode manifest = manifest();

        assertThat(Files.readAllLines(folder.resolve("doc/CHANGELOG.md")))
                .filteredOn(line -> line.startsWith("## "))
                .first()
                .isEqualTo("## %s (%s)"
                        .formatted(
                                manifest.path("version").asText(),
                                manifest.path("release_date").asText("unreleased")));
    }

    @Test
    void everyLinkOfTheManualLeadsSomewhereInTheRepositoryAndInTheArchive() throws IOException {
        for (Path root : List.of(Project.root(), folder.resolve("doc"))) {
            assertThat(ManualLink.allUnder(root))
                    .isNotEmpty()
                    .filteredOn(ManualLink::isBroken)
                    .isEmpty();
        }
    }

    @Test
    void holdsBothConnectorsAndTheS3Store() throws IOException {
        assertThat(list(folder.resolve("lib")).stream().map(jar -> jar.replaceFirst("-\\d.*", "")))
                .contains("jira-source-connector", "jethro-jdbc-connector", "ingest-core", "domain-layer", "s3-store");
    }

    @Test
    void theNoticeNamesExactlyTheBundledLibraries() throws IOException {
        String ours = "-" + manifest().path("version").asText() + ".jar";
        List<String> bundled = list(folder.resolve("lib")).stream()
                .filter(jar -> !jar.endsWith(ours))
                .map(jar -> jar.replaceFirst("-\\d.*", ""))
                .toList();

        assertThat(Pattern.compile("(\\S+)-\\*\\.jar")
                        .matcher(Files.readString(folder.resolve("doc/NOTICE")))
                        .results()
                        .map(name -> name.group(1)))
                .containsExactlyInAnyOrderElementsOf(bundled);
    }

    @Test
    void holdsNothingThatTheWorkerSuppliesOrThatOnlyTestsNeed() throws IOException {
        for (String jar : list(folder.resolve("lib"))) {
            try (ZipFile zip = new ZipFile(folder.resolve("lib").resolve(jar).toFile())) {
                assertThat(zip.stream().map(ZipEntry::getName))
                        .as(jar)
                        .noneMatch(
                                name -> name.matches(
                                        "(org/(apache/(kafka|log4j|logging)|slf4j|junit|h2)|io/headrace/simulator)/.*\\.class"));
            }
        }
    }

    @Test
    void staysUnder25Megabytes() throws IOException {
        assertThat(Files.size(Project.archive())).isLessThan(25_000_000);
    }

    private static JsonNode manifest() throws IOException {
        return new ObjectMapper().readTree(folder.resolve("manifest.json").toFile());
    }

    private static List<String> list(Path directory) throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }
}
