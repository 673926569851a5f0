package io.headrace.jethro.lineage;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.headrace.jethro.database.DatasetNames;
import io.headrace.jethro.lineage.Lineage.InputColumn;
import java.time.Instant;
import java.util.List;

/**
 * Writes OpenLineage run events. The format is small, and its Java client would add twenty jars to the archive.
 *
 * @param dataSet names the input where its tables are unknown
 */
public record RunEvents(String job, DatasetNames database, String dataSet, String kafkaNamespace, String topic) {
    private static final String PRODUCER = "urn:headrace:jethro-source-connector";
    private static final String SPEC = "https://openlineage.io/spec/";

    public String started(String run, Instant time, Lineage lineage) {
        return event("START", run, time, lineage).toString();
    }

    public String completed(String run, Instant time, Lineage lineage, long rows) {
        ObjectNode event = event("COMPLETE", run, time, lineage);
        event.path("outputs")
                .forEach(output -> facet(
                                output.withObjectProperty("outputFacets"),
                                "outputStatistics",
                                "1-0-2",
                                "OutputStatisticsOutputDatasetFacet")
                        .put("rowCount", rows));
        return event.toString();
    }

    public String failed(String run, Instant time, Lineage lineage, String error) {
        ObjectNode event = event("FAIL", run, time, lineage);
        facet(event.withObject("/run/facets"), "errorMessage", "1-0-1", "ErrorMessageRunFacet")
                .put("message", error)
                .put("programmingLanguage", "JAVA");
        return event.toString();
    }

    private ObjectNode event(String type, String run, Instant time, Lineage lineage) {
        ObjectNode event = JsonNodeFactory.instance
                .objectNode()
                .put("eventType", type)
                .put("eventTime", time.toString())
                .put("producer", PRODUCER)
                .put("schemaURL", SPEC + "2-0-2/OpenLineage.json#/$defs/RunEvent");
        event.putObject("run").put("runId", run);
        event.putObject("job").put("namespace", "headrace").put("name", job);
        ArrayNode inputs = event.putArray("inputs");
        ArrayNode outputs = event.putArray("outputs");
        lineage.tables().forEach(table -> name(inputs.addObject(), table));
        if (!lineage.fields().isEmpty()) {
            ObjectNode facets = outputs.addObject()
                    .put("namespace", kafkaNamespace)
                    .put("name", topic)
                    .putObject("facets");
            schema(facets, lineage);
            if (lineage.tables().isEmpty()) {
                schema(
                        inputs.addObject()
                                .put("namespace", database.namespace())
                                .put("name", dataSet)
                                .putObject("facets"),
                        lineage);
            } else {
                columnLineage(facets, lineage);
            }
        }
        return event;
    }

    private static void schema(ObjectNode facets, Lineage lineage) {
        ArrayNode fields =
                facet(facets, "schema", "1-1-1", "SchemaDatasetFacet").putArray("fields");
        lineage.fields()
                .forEach(field -> fields.addObject().put("name", field.name()).put("type", field.type()));
    }

    private void columnLineage(ObjectNode facets, Lineage lineage) {
        ObjectNode facet = facet(facets, "columnLineage", "1-2-0", "ColumnLineageDatasetFacet");
        ObjectNode fields = facet.putObject("fields");
        lineage.fields()
                .forEach(field -> inputFields(fields.putObject(field.name()).putArray("inputFields"), field.inputs()));
        inputFields(facet.putArray("dataset"), lineage.influences());
    }

    private void inputFields(ArrayNode target, List<InputColumn> columns) {
        columns.forEach(input -> name(target.addObject(), input.table())
                .put("field", input.column())
                .putArray("transformations")
                .addObject()
                .put("type", input.use().isDirect() ? "DIRECT" : "INDIRECT")
                .put("subtype", input.use().name())
                .put("masking", false));
    }

    private ObjectNode name(ObjectNode target, String table) {
        return target.put("namespace", database.namespace()).put("name", database.table(table));
    }

    private static ObjectNode facet(ObjectNode facets, String name, String version, String type) {
        return facets.putObject(name)
                .put("_producer", PRODUCER)
                .put("_schemaURL", SPEC + "facets/" + version + "/" + type + ".json#/$defs/" + type);
    }
}
