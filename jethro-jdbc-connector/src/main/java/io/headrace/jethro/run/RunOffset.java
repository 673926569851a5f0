package io.headrace.jethro.run;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.headrace.jethro.lineage.Lineage;
import io.headrace.jethro.lineage.Lineage.InputColumn;
import io.headrace.jethro.lineage.Lineage.Use;
import io.headrace.jethro.run.Run.Step;
import io.headrace.jethro.split.Plan;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The key and the stored format of a {@link Run}. Deployed connectors hold these field names and words. */
final class RunOffset {
    static final Map<String, String> KEY = Map.of("state", "run");
    static final OffsetCodec<Run> CODEC = new OffsetCodec<>(RunOffset::write, RunOffset::read);

    private RunOffset() {}

    private static void write(Run run, ObjectNode json) {
        json.putObject("identity")
                .put("id", run.identity().id())
                .put("firing", run.identity().firing())
                .put("parameters", run.identity().parameters())
                .put("attempt", run.identity().attempt());
        json.put("step", word(run.step()));
        ObjectNode imported = json.putObject("imported");
        putOrNull(imported, "plan", run.imported().plan(), RunOffset::writePlan);
        putOrNull(imported, "lineage", run.imported().lineage(), RunOffset::writeLineage);
        run.imported().rows().forEach(imported.putObject("rows")::put);
        SplitOffset.writeEvidence(run.imported().digest(), run.imported().snapshot(), imported);
        Run.Failure failure = run.failure();
        json.putObject("trouble")
                .put("command", run.pendingCommand())
                .put("failure", failure == null ? null : failure.message())
                .put("triggerId", failure == null ? "" : failure.triggerId());
        putOrNull(json, "watermark", run.watermark(), WatermarkOffset::write);
    }

    private static Run read(StoredObject json) {
        StoredObject identity = json.object("identity");
        StoredObject imported = json.object("imported");
        StoredObject trouble = json.object("trouble");
        String failure = trouble.textOrNull("failure");
        String triggerId = trouble.text("triggerId");
        return new Run(
                new Run.Identity(
                        identity.text("id"),
                        identity.text("firing"),
                        identity.text("parameters"),
                        identity.intValue("attempt")),
                constant(json.text("step"), Step.values(), RunOffset::word),
                new Run.Import(
                        imported.objectOrNull("plan", RunOffset::readPlan),
                        imported.objectOrNull("lineage", RunOffset::readLineage),
                        imported.object("rows").longValues(),
                        imported.ifPresent("digest", imported::longValue),
                        imported.ifPresent("snapshot", imported::text)),
                trouble.textOrNull("command"),
                failure == null ? null : new Run.Failure(failure, triggerId),
                json.objectOrNull("watermark", WatermarkOffset::read));
    }

    private static void writePlan(Plan plan, ObjectNode json) {
        json.put("id", plan.id()).put("settings", plan.fingerprint());
        plan.window().forEach(json.putArray("window")::add);
        plan.bounds().forEach(json.putArray("bounds")::add);
        plan.cuts().forEach(json.putArray("cuts")::add);
        json.put("ordered", plan.ordered()).put("expectedRows", plan.expectedRows());
        putOrNull(json, "watermark", plan.watermark(), WatermarkOffset::write);
        if (!plan.sent().isEmpty()) {
            json.put("sent", plan.sent());
        }
    }

    private static Plan readPlan(StoredObject json) {
        return new Plan(
                json.text("id"),
                json.text("settings"),
                json.texts("window"),
                json.texts("bounds"),
                json.texts("cuts"),
                json.flag("ordered"),
                json.longValue("expectedRows"),
                json.objectOrNull("watermark", WatermarkOffset::read),
                json.has("sent") ? json.text("sent") : "");
    }

    private static void writeLineage(Lineage lineage, ObjectNode json) {
        lineage.tables().forEach(json.putArray("tables")::add);
        ArrayNode fields = json.putArray("fields");
        for (Lineage.Field field : lineage.fields()) {
            ObjectNode entry = fields.addObject().put("name", field.name()).put("type", field.type());
            writeInputs(field.inputs(), entry.putArray("origins"));
        }
        writeInputs(lineage.influences(), json.putArray("influences"));
    }

    private static Lineage readLineage(StoredObject json) {
        return new Lineage(
                json.texts("tables"),
                json.objects(
                        "fields",
                        field -> new Lineage.Field(
                                field.text("name"),
                                field.text("type"),
                                field.objects("origins", RunOffset::readInput))),
                json.objects("influences", RunOffset::readInput));
    }

    private static void writeInputs(List<InputColumn> inputs, ArrayNode json) {
        for (InputColumn input : inputs) {
            json.addObject()
                    .put("table", input.table())
                    .put("column", input.column())
                    .put("use", word(input.use()));
        }
    }

    private static InputColumn readInput(StoredObject json) {
        return new InputColumn(
                json.text("table"), json.text("column"), constant(json.text("use"), Use.values(), RunOffset::word));
    }

    private static String word(Step step) {
        return switch (step) {
            case ACTION -> "ACTION";
            case READ -> "READ";
            case AFTER_SUCCESS -> "AFTER_SUCCESS";
            case AFTER_FAILURE -> "AFTER_FAILURE";
            case REPORT -> "REPORT";
            case ENDED -> "ENDED";
        };
    }

    private static String word(Use use) {
        return switch (use) {
            case IDENTITY -> "IDENTITY";
            case TRANSFORMATION -> "TRANSFORMATION";
            case AGGREGATION -> "AGGREGATION";
            case JOIN -> "JOIN";
            case FILTER -> "FILTER";
            case GROUP_BY -> "GROUP_BY";
        };
    }

    private static <E> E constant(String word, E[] constants, Function<E, String> wordOf) {
        return Arrays.stream(constants)
                .filter(constant -> wordOf.apply(constant).equals(word))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("It holds the unknown word " + word + "."));
    }

    private static <T> void putOrNull(
            ObjectNode json, String name, @Nullable T value, BiConsumer<T, ObjectNode> writer) {
        if (value == null) {
            json.putNull(name);
        } else {
            writer.accept(value, json.putObject(name));
        }
    }
}
