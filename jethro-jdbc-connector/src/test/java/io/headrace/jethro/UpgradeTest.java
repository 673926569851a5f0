package io.headrace.jethro;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.jethro.ReleasedHistory.Write;
import io.headrace.simulator.jethro.JethroServer;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Starts the connector on offsets that release 0.1.0 wrote. */
class UpgradeTest {
    private static final Pattern IN_DOUBT = Pattern.compile("(\\S+) may or may not have run.* ran:([0-9a-f-]{36})");

    @TempDir
    private Path payloads;

    @AutoClose
    private final Rig rig = new Rig();

    static Stream<Arguments> stops() throws IOException {
        return ReleasedHistory.names().stream().flatMap(name -> {
            ReleasedHistory history = ReleasedHistory.read(name);
            return IntStream.rangeClosed(history.firstStop(), history.writes().size())
                    .filter(writes -> !history.writes().get(writes - 1).midBatch())
                    .mapToObj(writes -> Arguments.of(name, writes));
        });
    }

    @ParameterizedTest(name = "{0} after {1} writes")
    @MethodSource("stops")
    void everyRowIsSentOnceAndEveryCommandRunsOnce(String name, int writes) throws Exception {
        ReleasedHistory history = ReleasedHistory.read(name);
        List<Write> stored = history.writes().subList(0, writes);
        List<String> ranBefore =
                stored.stream().flatMap(write -> Stream.ofNullable(write.ran())).toList();
        restore(history, stored);

        assertThat(resume(ranBefore)).contains(history.failure() == null ? "no failure" : history.failure());
        if (history.laterRows() != null) {
            load(List.of(history.laterRows()));
        }
        if (history.laterSettings() != null) {
            rig.settings.putAll(history.laterSettings());
        }
        if (history.laterRows() != null || history.laterSettings() != null) {
            rig.run();
        }

        assertThat(Stream.concat(stored.stream().flatMap(Write::ids), sentIds().stream())
                        .sorted()
                        .toList())
                .isEqualTo(Rig.ids(history.rows()));
        for (String key : List.of("action.command", "post.run.query")) {
            String command = rig.settings.get(key);
            if (command != null) {
                assertThat(rig.sent(command)).as(key).isEqualTo(ranBefore.contains(command) ? 0 : 1);
            }
        }
    }

    /** The same bytes include the same hashes: the ids of run and plan, and the settings' fingerprint. */
    @ParameterizedTest
    @ValueSource(strings = {"actions-and-splits.json", "text-splits-and-nulls.json"})
    void theSameFiringStoresTheSameBytes(String name) throws SQLException {
        ReleasedHistory history = ReleasedHistory.read(name);
        restore(history, history.writes().subList(0, 1));

        rig.run();

        List<String> released = history.writes().stream()
                .filter(write -> !write.key().containsKey("runner"))
                .map(write -> comparable(write.key(), write.offset()))
                .distinct()
                .toList();
        assertThat(Stream.concat(rig.records().stream(), rig.worker.records("p-status").stream())
                        .filter(record -> !record.sourcePartition().containsKey("runner"))
                        .map(record -> comparable(record.sourcePartition(), record.sourceOffset()))
                        .distinct())
                .containsExactlyInAnyOrderElementsOf(released);
    }

    /** A command's id is random, and the release stored no digest of the rows. */
    private static String comparable(Map<String, ?> key, Map<String, ?> offset) {
        return (key + " " + offset.get("version") + " " + offset.get("state"))
                .replaceAll(",\"digest\":-?\\d+", "")
                .replaceAll("\"command\":\"[0-9a-f-]{36}\"", "\"command\":id");
    }

    private void restore(ReleasedHistory history, List<Write> stored) throws SQLException {
        history.settings().forEach(rig::set);
        if (history.driver().equals("h2")) {
            rig.onUrl("jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1");
        }
        rig.set("payload.store", payloads.toUri().toString());
        load(history.database());
        stored.forEach(write -> rig.worker.offsets().put(write.key(), write.offset()));
    }

    /** Lets the connector finish what was under way, answering as an operator would, and gives its failure. */
    private String resume(List<String> ranBefore) {
        boolean underWay = rig.worker.offsets().values().stream()
                .anyMatch(offset -> offset.containsKey("started") || offset.containsKey("running"));
        if (!underWay) {
            rig.set("heartbeat.interval", "50ms")
                    .start()
                    .until(() -> rig.events("heartbeat").size() > 2);
            assertThat(rig.events("firing-started")).isEmpty();
            return "no failure";
        }
        String failure = rig.failure();
        Matcher doubt = IN_DOUBT.matcher(failure);
        if (!doubt.find()) {
            return failure;
        }
        String command = rig.settings.get(doubt.group(1));
        assertThat(rig.sent(command)).isZero();
        return rig.set("action.resolved", (ranBefore.contains(command) ? "ran:" : "not-run:") + doubt.group(2))
                .failure();
    }

    private void load(List<String> commands) throws SQLException {
        String url = rig.settings.get("jdbc.url");
        try (var connection = url == null
                        ? rig.server.backDoor()
                        : DriverManager.getConnection(url, JethroServer.USER, JethroServer.PASSWORD);
                var statement = connection.createStatement()) {
            statement.execute(String.join(";", commands));
        }
    }

    private List<Integer> sentIds() throws IOException {
        if (!rig.settings.containsKey("csv.chunk.rows")) {
            return rig.column("id").stream().map(Integer.class::cast).toList();
        }
        List<Integer> ids = new ArrayList<>();
        for (Object uri : rig.column("uri")) {
            try (var csv = new GZIPInputStream(Files.newInputStream(Path.of(URI.create((String) uri))))) {
                new String(csv.readAllBytes(), StandardCharsets.UTF_8)
                        .lines()
                        .skip(1)
                        .forEach(line -> ids.add(Integer.valueOf(line.replaceAll("\"|,.*", ""))));
            }
        }
        return ids;
    }
}
