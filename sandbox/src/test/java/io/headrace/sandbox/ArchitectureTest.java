package io.headrace.sandbox;

import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.headrace.sandbox.cluster.Project;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final String CORE = "ingest-core";
    private static final String DOMAIN = "domain-layer";
    private static final String S3 = "s3-store";
    private static final String JIRA = "jira-source-connector";
    private static final String JETHRO = "jethro-jdbc-connector";
    private static final String JIRA_SIMULATOR = "simulators/jira";
    private static final String JETHRO_SIMULATOR = "simulators/jethro";
    private static final String SANDBOX = "sandbox";
    private static final String[] MODULES = {CORE, DOMAIN, S3, JIRA, JETHRO, JIRA_SIMULATOR, JETHRO_SIMULATOR, SANDBOX};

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
                .whereLayer(S3)
                .mayOnlyAccessLayers(CORE)
                .whereLayer(JIRA)
                .mayOnlyAccessLayers(CORE, DOMAIN)
                .whereLayer(JETHRO)
                .mayOnlyAccessLayers(CORE, DOMAIN)
                .whereLayer(JIRA_SIMULATOR)
                .mayNotAccessAnyLayer()
                .whereLayer(JETHRO_SIMULATOR)
                .mayNotAccessAnyLayer()
                .whereLayer(SANDBOX)
                .mayOnlyAccessLayers(JIRA_SIMULATOR, JETHRO_SIMULATOR)
                .check(CLASSES);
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
