package io.headrace.jethro;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.openlineage.client.OpenLineage;
import io.openlineage.client.OpenLineage.RunEvent;
import io.openlineage.client.OpenLineage.RunEvent.EventType;
import io.openlineage.client.OpenLineageClientUtils;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LineageTest {
    @AutoClose
    private final Rig rig = new Rig()
            .table(4, "INTEGER", "n")
            .load("CREATE TABLE u (tid INTEGER, name VARCHAR)", "INSERT INTO u VALUES (1, 'a')");

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "SELECT * FROM t WHERE $CONDITIONS | id=t.id IDENTITY; v=t.v IDENTITY | ''",
                "SELECT id AS n, id + v total, 1 one FROM t WHERE v > 0 | n=t.id IDENTITY; total=t.id TRANSFORMATION, t.v TRANSFORMATION; one= | t.v FILTER",
                "SELECT b.*, v FROM t a JOIN u b ON a.id = b.tid | tid=u.tid IDENTITY; name=u.name IDENTITY; v=t.v IDENTITY | t.id JOIN, u.tid JOIN",
                "SELECT q.k, q.s FROM (SELECT id k, SUM(v) + 1 s FROM t GROUP BY id) q | k=t.id IDENTITY; s=t.v AGGREGATION | t.id GROUP_BY",
                "SELECT CASE WHEN v > 1 THEN id::STRING END c FROM t WHERE id IN (SELECT tid FROM u) | c=t.v TRANSFORMATION, t.id TRANSFORMATION | t.id FILTER, u.tid FILTER"
            })
    void columnsAreTracedToTheirTables(String query, String fields, String influences) {
        var facet = events(rig.set("import.query", query).run())
                .get(1)
                .getOutputs()
                .get(0)
                .getFacets()
                .getColumnLineage();

        assertThat(describe(facet)).isEqualTo(fields);
        assertThat(describe(facet.getDataset())).isEqualTo(influences);
    }

    @Test
    void namedQueriesAndUnionsAreTraced() {
        rig.onH2("CREATE TABLE t (a INTEGER); CREATE TABLE u (b INTEGER)")
                .set("import.query", "WITH w (c) AS (SELECT a FROM t) SELECT c FROM w UNION ALL SELECT b FROM u");

        assertThat(describe(
                        events(rig.run()).get(1).getOutputs().get(0).getFacets().getColumnLineage()))
                .isEqualTo("C=t.A IDENTITY, u.B IDENTITY");
    }

    @Test
    void sqlThatCannotBeTracedGivesPlainFields() {
        rig.onUrl("jdbc:h2:mem:").set("import.query", "SELECT * FROM TABLE(n INTEGER = (1, 2))");

        RunEvent end = events(rig.run()).get(1);

        assertThat(end.getInputs().get(0).getName()).isEqualTo("rows");
        assertThat(end.getOutputs().get(0).getFacets().getColumnLineage()).isNull();
        assertThat(end.getOutputs().get(0).getFacets().getSchema().getFields())
                .extracting(field -> field.getName())
                .containsExactly("N");
    }

    @Test
    void startAndEndNameTheRunAndArePosted() throws IOException {
        List<String> posted = new CopyOnWriteArrayList<>();
        HttpServer endpoint = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        endpoint.createContext("/api/v1/lineage", exchange -> {
            posted.add(exchange.getRequestHeaders().getFirst("Authorization") + " "
                    + new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8));
            exchange.sendResponseHeaders(posted.size() == 1 ? 503 : 201, -1);
            exchange.close();
        });
        endpoint.start();
        try {
            rig.set("lineage.url", "http://127.0.0.1:" + endpoint.getAddress().getPort(), "lineage.api.key", "key")
                    .run();
        } finally {
            endpoint.stop(0);
        }

        List<RunEvent> events = events(rig);
        assertThat(events).extracting(RunEvent::getEventType).containsExactly(EventType.START, EventType.COMPLETE);
        assertThat(events).allSatisfy(event -> {
            assertThat(event.getRun().getRunId())
                    .hasToString(rig.events("run-started").get(0).get("run"));
            assertThat(event.getInputs().get(0).getNamespace()).isEqualTo("jethro://127.0.0.1:" + rig.server.port());
            assertThat(event.getInputs().get(0).getName()).isEqualTo("demo.def_schema.t");
            assertThat(event.getOutputs().get(0).getName()).isEqualTo("p.rows");
        });
        assertThat(events.get(1)
                        .getOutputs()
                        .get(0)
                        .getOutputFacets()
                        .getOutputStatistics()
                        .getRowCount())
                .isEqualTo(4);
        assertThat(posted.subList(1, 3))
                .isEqualTo(rig.events("openlineage").stream()
                        .map(event -> "Bearer key " + event.get("json"))
                        .toList());

        assertThat(rig.trigger("with the endpoint gone").lastRun()).containsEntry("outcome", "success");
    }

    @Test
    void aFailureEndsWithFail() {
        rig.set("import.query", "SELECT * FROM absent").failure();

        assertThat(events(rig)).extracting(RunEvent::getEventType).containsExactly(EventType.START, EventType.FAIL);
        assertThat(events(rig).get(1).getRun().getFacets().getErrorMessage().getMessage())
                .contains("absent");
    }

    private static List<RunEvent> events(Rig rig) {
        return rig.events("openlineage").stream()
                .map(event -> OpenLineageClientUtils.runEventFromJson(event.get("json")))
                .toList();
    }

    private static String describe(OpenLineage.ColumnLineageDatasetFacet facet) {
        return facet.getFields().getAdditionalProperties().entrySet().stream()
                .map(field -> field.getKey() + "=" + describe(field.getValue().getInputFields()))
                .collect(Collectors.joining("; "));
    }

    private static String describe(List<OpenLineage.InputField> inputs) {
        return inputs.stream()
                .map(input -> input.getName().replaceAll(".*\\.", "") + "." + input.getField() + " "
                        + input.getTransformations().get(0).getSubtype())
                .collect(Collectors.joining(", "));
    }
}
