package io.headrace.sandbox.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.sandbox.BlackBox;
import io.headrace.sandbox.DeclaredMetrics;
import io.headrace.sandbox.Sandbox;
import io.headrace.sandbox.cluster.Connector;
import io.headrace.sandbox.cluster.Loopback;
import io.headrace.sandbox.cluster.Project;
import io.headrace.sandbox.cluster.Worker;
import io.headrace.sandbox.cluster.WorkerMetrics;
import io.headrace.sandbox.cluster.WorkerOptions.Kafka;
import io.headrace.sandbox.jethro.SampleWarehouse;
import io.headrace.sandbox.jira.SimulatedSite;
import io.headrace.simulator.jira.JiraSimulator;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The metrics of both connectors, over JMX and through the shipped configuration of Prometheus's exporter. */
@BlackBox
class MonitoringIT {
    private static final Path FILES =
            Project.root().resolve("config/monitoring").toAbsolutePath();
    private static final Pattern NAME = Pattern.compile("\\b(headrace|kafka_connect)_\\w+");
    private static final int ISSUES = 30;
    private static final int ROWS = 500;

    @ParameterizedTest
    @EnumSource(names = {"V4_4", "V3_9"})
    void everyNameInTheRulesAndTheDashboardIsServed(Kafka version, Sandbox sandbox) throws Exception {
        int port = Loopback.freePort();
        Worker worker = sandbox.startWorker(Sandbox.workerOptions()
                .kafka(version)
                .jvmOption("-javaagent:%s=127.0.0.1:%d:%s"
                        .formatted(Project.prometheusAgent(), port, FILES.resolve("jmx-exporter.yaml"))));
        SimulatedSite site =
                sandbox.closeLater(SimulatedSite.serve(JiraSimulator.cloud().issues(ISSUES)));
        Connector jira = sandbox.create(
                worker,
                site.config(Map.of(
                        "streams", "issues,sprints",
                        "tasks.max", "1",
                        "poll.interval", "500ms",
                        "reconcile.interval", "1s",
                        "schedules", "nightly",
                        "schedule.nightly.cron", "0 30 2 * * ?")));
        Map<String, String> sales =
                sandbox.closeLater(SampleWarehouse.start(ROWS)).pointHere(Project.sampleConfig("jethro-import.json"));
        sales.put("tasks.max", "1");
        Connector jethro = sandbox.create(worker, sandbox.name() + "-jethro", sales);
        WorkerMetrics jmx = sandbox.closeLater(new WorkerMetrics(worker));

        jethro.await("the rows", () -> jmx.sum(jethro.name(), "split-rows") == ROWS);
        jira.await("the load", () -> sandbox.stream("issues").compacted().size() == ISSUES);
        List<Long> epics = site.jira().truth().ids("project = ALPHA AND issuetype = Epic");
        site.jira().site().edit(epics.get(0), edit -> edit.move("BETA"));
        site.jira().site().hide(site.jira().truth().ids("issuetype = Bug").get(0));
        jira.await(
                "the changes",
                () -> jmx.sum(jira.name(), "key-changes-total") == 1 && jmx.sum(jira.name(), "deletes-total") >= 1);

        Set<String> wanted = names(Files.readString(FILES.resolve("alerts.yaml"))
                + Files.readString(FILES.resolve("grafana-dashboard.json")));
        assertThat(wanted).contains("headrace_lag_seconds", "headrace_split_rows");
        DeclaredMetrics.all().stream()
                .forEach(metric -> wanted.add("headrace_" + metric.attribute().replace('-', '_')));
        wanted.remove("headrace_topic_missing"); // It has a series only for a topic that does not exist.
        jira.awaitAsserted(() -> assertThat(names(scrape(port))).containsAll(wanted));
        assertThat(scrape(port).lines())
                .contains(
                        "# TYPE headrace_inserts_total counter",
                        "# TYPE headrace_lag_seconds gauge",
                        "headrace_inserts_total{connector=\"%s\",stream=\"issues\",task=\"0\"} %d.0"
                                .formatted(jira.name(), ISSUES),
                        "headrace_items_done{connector=\"%s\",task=\"0\"} %d.0".formatted(jethro.name(), ROWS),
                        "kafka_connect_task_status{connector=\"%s\",status=\"running\",task=\"0\"} 1.0"
                                .formatted(jira.name()));

        jira.stop();
        jira.await("the MBeans to go", () -> jmx.values(jira.name(), "phase").isEmpty());
    }

    @Test
    void theManualSaysWhatToDoAboutEveryAlert() throws IOException {
        Pattern alert = Pattern.compile("Headrace[A-Z]\\w+");

        assertThat(matches(alert, Files.readString(Project.root().resolve("docs/operations.md"))))
                .isNotEmpty()
                .isEqualTo(matches(alert, Files.readString(FILES.resolve("alerts.yaml"))));
    }

    private static String scrape(int port) throws IOException {
        try (InputStream page =
                URI.create("http://127.0.0.1:" + port + "/metrics").toURL().openStream()) {
            return new String(page.readAllBytes(), UTF_8);
        }
    }

    private static Set<String> names(String text) {
        return matches(NAME, text);
    }

    private static Set<String> matches(Pattern pattern, String text) {
        return new TreeSet<>(
                pattern.matcher(text).results().map(MatchResult::group).toList());
    }
}
