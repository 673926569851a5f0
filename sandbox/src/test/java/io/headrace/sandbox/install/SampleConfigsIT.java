package io.headrace.sandbox.install;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.sandbox.BlackBox;
import io.headrace.sandbox.Sandbox;
import io.headrace.sandbox.cluster.Project;
import io.headrace.sandbox.jethro.SampleWarehouse;
import io.headrace.sandbox.jira.SimulatedSite;
import io.headrace.sandbox.jobs.S3Server;
import io.headrace.sandbox.warehouse.Warehouse;
import io.headrace.simulator.jira.JiraSimulator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each file is validated as shipped, but for the addresses and secrets that a user must fill in too. */
@BlackBox
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SampleConfigsIT {
    private Sandbox sandbox;
    private SimulatedSite cloud;
    private SimulatedSite dataCenter;
    private SampleWarehouse warehouse;

    @BeforeAll
    void startSources(Sandbox sandbox) {
        this.sandbox = sandbox;
        cloud = sandbox.closeLater(SimulatedSite.serve(JiraSimulator.cloud().issues(10)));
        dataCenter = sandbox.closeLater(
                SimulatedSite.serve(JiraSimulator.dataCenter().issues(10)));
        warehouse = sandbox.closeLater(SampleWarehouse.start(10));
    }

    /** The sources. The one sink is run by {@code WarehouseIT}. */
    static List<String> files() throws IOException {
        Path folder = Project.root().resolve("config");
        try (Stream<Path> files = Files.walk(folder)) {
            return files.map(file -> folder.relativize(file).toString())
                    .filter(name -> name.endsWith(".json")
                            && !name.startsWith("monitoring")
                            && !name.equals(Warehouse.SINK_FILE))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("files")
    void isAcceptedByAWorker(String file) throws IOException {
        Map<String, String> config = Project.sampleConfig(file);
        if (config.containsKey("jira.url")) {
            assertThat(config).containsEntry("exactly.once.support", "required");
            (config.containsKey("jira.username") ? cloud : dataCenter).pointHere(config);
        } else {
            warehouse.pointHere(config);
        }
        pointStoreAtThisMachine(config);

        assertThat(sandbox.worker().validate(config)).isEmpty();
        assertThat(config).containsEntry("producer.override.batch.size", "262144");
    }

    private void pointStoreAtThisMachine(Map<String, String> config) throws IOException {
        String store = config.getOrDefault("payload.store", "");
        if (store.startsWith("file:")) {
            config.put("payload.store", sandbox.directory().toUri().toString());
        } else if (store.startsWith("s3:")) {
            config.putAll(sandbox.closeLater(new S3Server(sandbox.directory())).settings());
        }
    }
}
