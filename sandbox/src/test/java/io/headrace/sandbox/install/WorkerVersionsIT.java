package io.headrace.sandbox.install;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.sandbox.BlackBox;
import io.headrace.sandbox.Sandbox;
import io.headrace.sandbox.cluster.Connector;
import io.headrace.sandbox.cluster.Project;
import io.headrace.sandbox.cluster.Topic;
import io.headrace.sandbox.cluster.Worker;
import io.headrace.sandbox.cluster.WorkerMetrics;
import io.headrace.sandbox.cluster.WorkerOptions.Kafka;
import io.headrace.sandbox.jethro.SampleWarehouse;
import io.headrace.sandbox.jira.Mirror;
import io.headrace.sandbox.jira.SimulatedSite;
import io.headrace.simulator.jira.JiraSimulator;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@BlackBox
class WorkerVersionsIT {
    private static final int ROWS = 1_000;

    @ParameterizedTest
    @CsvSource({"V3_6, 3.6.2", "V3_9, 3.9.2", "V4_4, 4.4.0"})
    void bothConnectorsRunFromTheArchive(Kafka kafka, String version, Sandbox sandbox) throws Exception {
        SimulatedSite site =
                sandbox.closeLater(SimulatedSite.serve(JiraSimulator.cloud().issues(100)));
        SampleWarehouse warehouse = sandbox.closeLater(SampleWarehouse.start(ROWS));
        Worker worker = kafka == Kafka.V4_4
                ? sandbox.worker()
                : sandbox.startWorker(Sandbox.workerOptions().kafka(kafka));
        assertThat(worker.rest().get("/").path("version").asText()).isEqualTo(version);

        Connector jira = sandbox.create(worker, site.config(Map.of("poll.interval", "500ms")));
        Connector jethro = sandbox.create(
                worker, sandbox.name() + "-jethro", warehouse.pointHere(Project.sampleConfig("jethro-import.json")));

        Topic issues = sandbox.stream("issues");
        jira.await("the issues", () -> Mirror.of(issues, site.jira()).isExact());
        site.jira().site().create("ALPHA");
        jira.await("a new issue", () -> Mirror.of(issues, site.jira()).isExact());
        Topic sales = sandbox.topic(jethro.name() + ".sales");
        jethro.awaitAsserted(() -> assertThat(sales.messages()).hasSize(ROWS));

        WorkerMetrics metrics = sandbox.closeLater(new WorkerMetrics(worker));
        jira.awaitAsserted(
                () -> assertThat(metrics.sum(jira.name(), "records-total")).isEqualTo(101));
        jira.stop();
        jira.deleteOffsets();
        assertThat(jira.offsets()).isEmpty();
    }
}
