package io.headrace.sandbox.jethro;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.headrace.sandbox.BlackBox;
import io.headrace.sandbox.Sandbox;
import io.headrace.sandbox.cluster.Connector;
import io.headrace.sandbox.cluster.Topic;
import io.headrace.sandbox.cluster.Worker;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One {@code kill -9} catches many connectors, each held at another step. */
@BlackBox
class JethroCrashIT {
    private static final ObjectMapper JSON = new ObjectMapper();

    private record Job(Site site, Connector connector, Topic rows, Topic status) {
        List<Long> ids() {
            return rows.messages().stream()
                    .map(message -> message.value().get("id").asLong())
                    .sorted()
                    .toList();
        }

        long timesRun(String command) throws Exception {
            return site.count("log WHERE name = '" + connector.name() + command + "'");
        }

        long storedRows() throws IOException {
            long stored = 0;
            for (JsonNode offset : connector.offsets()) {
                stored += JSON.readTree(offset.at("/offset/state").asText("{}"))
                        .at("/position/rows")
                        .asLong();
            }
            return stored;
        }

        void awaitSuccess() {
            connector.await(
                    "success",
                    () -> Site.details(status, "run-finished").stream()
                            .anyMatch(run -> run.get("outcome").asText().equals("success")));
        }
    }

    private record HeldCommand(Job job, String key, boolean afterEffect) {}

    private Sandbox sandbox;
    private Worker worker;
    private int connectors;

    @ParameterizedTest(name = "exactly once: {0}")
    @ValueSource(booleans = {false, true})
    void aKillLosesNoRowAndRunsNoCommandTwiceOrEarly(boolean exactlyOnce, Sandbox given) throws Exception {
        sandbox = given;
        List<Site> sites = List.of(sandbox.closeLater(new Site.StandIn()), sandbox.closeLater(new Site.RealPostgres()));
        Site.StandIn slow = sandbox.closeLater(new Site.StandIn());
        slow.warehouse.server().capRowsPerSecond(1000);
        worker = sandbox.startWorker(
                Sandbox.workerOptions().exactlyOnce(exactlyOnce).property("producer.transaction.timeout.ms", "15000"));
        List<Job> reading = new ArrayList<>();
        List<HeldCommand> commands = new ArrayList<>();
        for (Site site : sites) {
            String name = nextName();
            reading.add(start(
                    name,
                    site,
                    "import.query",
                    site.heldQuery(),
                    "action.command",
                    log(name, "before"),
                    "post.run.query",
                    log(name, "after")));
            // Commands are stored the same way under both guarantees, and at-least-once stores them later.
            for (String key : exactlyOnce ? List.<String>of() : List.of("action.command", "post.run.query")) {
                commands.add(hold(site, key, false));
                commands.add(hold(site, key, true));
            }
        }
        for (Job job : reading) {
            job.connector()
                    .await(
                            "held splits",
                            () -> job.storedRows() == job.site().rowsBeforeHold()
                                    && job.site().holds(commands.size() / 2));
        }
        Job flowing = start(nextName(), slow);
        flowing.connector()
                .await(
                        "rows in flight",
                        () -> flowing.storedRows() > 0 && flowing.ids().size() >= 5000);
        long stored = flowing.storedRows();

        worker.kill();
        for (Job job : reading) {
            assertThat(job.timesRun("after"))
                    .as("post-run queries before the last row")
                    .isZero();
            job.site().release();
        }
        slow.warehouse.server().capRowsPerSecond(0);
        worker.restart();

        for (Job job : reading) {
            job.awaitSuccess();
            job.connector().awaitAsserted(() -> assertThat(job.ids()).isEqualTo(upTo(Site.ROWS)));
            assertThat(List.of(job.timesRun("before"), job.timesRun("after"))).containsExactly(1L, 1L);
        }
        flowing.awaitSuccess();
        flowing.connector()
                .awaitAsserted(() ->
                        assertThat(flowing.ids().stream().distinct().toList()).isEqualTo(upTo(Site.ROWS)));
        assertThat(flowing.ids().size() - (long) Site.ROWS)
                .as("rows sent twice")
                .isBetween(0L, exactlyOnce ? 0 : Site.ROWS - stored);
        for (HeldCommand command : commands) {
            resolve(command);
        }
        for (HeldCommand command : commands) {
            command.job().awaitSuccess();
            assertThat(command.job().timesRun("")).isOne();
            assertThat(command.job().ids()).isEqualTo(upTo(10));
        }
    }

    private HeldCommand hold(Site site, String key, boolean afterEffect) {
        String name = nextName();
        Job job = start(
                name,
                site,
                "import.query",
                "SELECT id FROM sales WHERE id <= 10",
                "num.splits",
                "1",
                key,
                site.held(log(name, ""), afterEffect));
        return new HeldCommand(job, key, afterEffect);
    }

    private static void resolve(HeldCommand command) throws Exception {
        Job job = command.job();
        String failure = job.connector().awaitFailure();
        Matcher id = Pattern.compile("ran:([0-9a-f-]{36})").matcher(failure);
        assertThat(failure).contains(command.key() + " may or may not have run");
        assertThat(id.find()).isTrue();
        assertThat(job.timesRun("")).isEqualTo(command.afterEffect() ? 1 : 0);
        assertThat(job.ids()).hasSize(command.key().equals("action.command") ? 0 : 10);

        job.connector().patch(Map.of("action.resolved", (command.afterEffect() ? "ran:" : "not-run:") + id.group(1)));
    }

    private Job start(String name, Site site, String... changes) {
        Map<String, String> config = site.config(changes);
        config.put("topic.prefix", name);
        config.remove("exactly.once.support");
        return new Job(
                site, worker.create(name, config), sandbox.topic(name + ".sales"), sandbox.topic(name + "-status"));
    }

    private String nextName() {
        return sandbox.name() + "-" + ++connectors;
    }

    private static String log(String connector, String command) {
        return "INSERT INTO log VALUES ('" + connector + command + "')";
    }

    private static List<Long> upTo(int last) {
        return LongStream.rangeClosed(1, last).boxed().toList();
    }
}
