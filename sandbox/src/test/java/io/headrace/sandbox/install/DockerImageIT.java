package io.headrace.sandbox.install;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.sandbox.cluster.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.Network;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.images.builder.ImageFromDockerfile;
import org.testcontainers.kafka.KafkaContainer;

@EnabledIf(value = "hasDocker", disabledReason = "Docker is not available")
class DockerImageIT {
    private static final int REST = 8083;
    private static final int METRICS = 9404;

    @Test
    void theImageRunsAWorkerWithBothConnectorsAndAMetricsExporter() throws IOException, InterruptedException {
        try (Network network = Network.newNetwork();
                KafkaContainer kafka = new KafkaContainer("apache/kafka:4.4.0")
                        .withNetwork(network)
                        .withListener("kafka:19092");
                GenericContainer<?> worker = new GenericContainer<>(image())) {
            kafka.start();
            worker.withNetwork(network)
                    .withEnv("HEADRACE_BOOTSTRAP_SERVERS", "kafka:19092")
                    .waitingFor(Wait.forSuccessfulCommand("wget -qO- http://127.0.0.1:" + REST + "/health")
                            .withStartupTimeout(Duration.ofMinutes(4)))
                    .start();

            assertThat(get(worker, REST, "/connector-plugins"))
                    .contains("io.headrace.jira.JiraSourceConnector", "io.headrace.jethro.JethroSourceConnector");
            assertThat(get(worker, METRICS, "/metrics")).contains("jvm_memory");
        }
    }

    /** Contacts an engine only on a machine that shows signs of one. */
    static boolean hasDocker() {
        boolean likely = System.getenv("DOCKER_HOST") != null
                || Files.exists(Path.of("/var/run/docker.sock"))
                || Files.exists(Path.of(System.getProperty("user.home"), ".docker/run/docker.sock"));
        return likely && DockerClientFactory.instance().isDockerAvailable();
    }

    private static ImageFromDockerfile image() {
        Path root = Project.root();
        ImageFromDockerfile image = new ImageFromDockerfile().withDockerfilePath("docker/Dockerfile");
        for (Path path :
                List.of(root.resolve("docker"), root.resolve("config"), Project.archive(), Project.prometheusAgent())) {
            image.withFileFromPath(root.relativize(path).toString(), path);
        }
        return image;
    }

    private static String get(GenericContainer<?> container, int port, String path)
            throws IOException, InterruptedException {
        return container
                .execInContainer("wget", "-qO-", "http://127.0.0.1:" + port + path)
                .getStdout();
    }
}
