package io.headrace.sandbox;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.headrace.sandbox.cluster.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {
    private static final String CORE = "ingest-core";
    private static final String MIRROR = "ingest-mirror";
    private static final String TESTKIT = "ingest-testkit";
    private static final String DOMAIN = "domain-layer";
    private static final String S3 = "s3-store";
    private static final String JIRA = "jira-source-connector";
    private static final String JETHRO = "jethro-jdbc-connector";
    private static final String JIRA_SIMULATOR = "simulators/jira";
    private static final String JETHRO_SIMULATOR = "simulators/jethro";
    private static final String SANDBOX = "sandbox";
    private static final String[] MODULES = {
        CORE, MIRROR, TESTKIT, DOMAIN, S3, JIRA, JETHRO, JIRA_SIMULATOR, JETHRO_SIMULATOR, SANDBOX
    };

    @SuppressWarnings("unused") // Read by name, through @FieldSource.
    private static final List<String> PRODUCT = List.of(CORE, MIRROR, DOMAIN, S3, JIRA, JETHRO);

    private static final String PACKAGE_INFO = "package-info.java";

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .importPaths(Stream.of(MODULES).map(ArchitectureTest::classesOf).toList());

    @Test
    void packagesHaveNoCycles() {
        slices().matching("io.headrace.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void modulesDependOneWay() {
        var modules = layeredArchitecture().consideringOnlyDependenciesInLayers();
        for (String module : MODULES) {
            modules = modules.optionalLayer(module).definedBy(inModule(module));
        }
        modules.whereLayer(CORE)
                .mayNotAccessAnyLayer()
                .whereLayer(DOMAIN)
                .mayNotAccessAnyLayer()
                .whereLayer(MIRROR)
                .mayOnlyAccessLayers(CORE)
                .whereLayer(TESTKIT)
                .mayOnlyAccessLayers(CORE)
                .whereLayer(S3)
                .mayOnlyAccessLayers(CORE)
                .whereLayer(JIRA)
                .mayOnlyAccessLayers(CORE, MIRROR, DOMAIN)
                .whereLayer(JETHRO)
                .mayOnlyAccessLayers(CORE, MIRROR, DOMAIN)
                .whereLayer(JIRA_SIMULATOR)
                .mayNotAccessAnyLayer()
                .whereLayer(JETHRO_SIMULATOR)
                .mayNotAccessAnyLayer()
                .whereLayer(SANDBOX)
                .mayOnlyAccessLayers(JIRA_SIMULATOR, JETHRO_SIMULATOR)
                .check(CLASSES);
    }

    @Test
    void theRuntimeIsNotApi() {
        noClasses()
                .that()
                .resideOutsideOfPackages("io.headrace.ingest.runtime", "io.headrace.ingest.connect")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.headrace.ingest.runtime")
                .check(CLASSES);
    }

    @ParameterizedTest
    @ValueSource(strings = {CORE, MIRROR, TESTKIT})
    void whatIsSharedNamesNoSource(String module) throws IOException {
        Pattern source = Pattern.compile("jira|jethro", Pattern.CASE_INSENSITIVE);
        List<Path> naming = new ArrayList<>();
        for (Path file : javaFiles(module, "src")) {
            if (source.matcher(Files.readString(file)).find()) {
                naming.add(file);
            }
        }
        assertThat(naming).isEmpty();
    }

    @ParameterizedTest
    @FieldSource("PRODUCT")
    void noTwoClassesOfAModuleShareAName(String module) throws IOException {
        assertThat(javaFiles(module, "src/main"))
                .map(file -> file.getFileName().toString())
                .filteredOn(name -> !name.equals(PACKAGE_INFO))
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @FieldSource("PRODUCT")
    void everyPackageIsSmallAndSaysWhatItIsFor(String module) throws IOException {
        Map<Path, Long> sizes = javaFiles(module, "src/main").stream()
                .collect(Collectors.groupingBy(Path::getParent, Collectors.counting()));
        assertThat(sizes.entrySet()).filteredOn(size -> size.getValue() > 30).isEmpty();
        assertThat(sizes.keySet())
                .filteredOn(folder -> !Files.exists(folder.resolve(PACKAGE_INFO)))
                .isEmpty();
    }

    private static List<Path> javaFiles(String module, String folder) throws IOException {
        try (Stream<Path> files = Files.walk(Project.root().resolve(module).resolve(folder))) {
            return files.filter(file -> file.toString().endsWith(".java")).toList();
        }
    }

    private static DescribedPredicate<JavaClass> inModule(String module) {
        String folder = classesOf(module).toUri().getPath();
        return DescribedPredicate.describe(
                module,
                type -> type.getSource()
                        .map(source -> source.getUri().getPath())
                        .filter(path -> path.startsWith(folder))
                        .isPresent());
    }

    private static Path classesOf(String module) {
        return Project.root().resolve(module).resolve("target/classes");
    }
}
