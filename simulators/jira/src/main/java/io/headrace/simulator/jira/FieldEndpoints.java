package io.headrace.simulator.jira;

import static io.headrace.simulator.jira.Json.object;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The list of fields, and the options of those that have any. */
final class FieldEndpoints {
    private FieldEndpoints() {}

    static List<Route> routes(boolean cloud) {
        Route all = Route.get("field", FieldEndpoints::fields);
        return cloud
                ? List.of(
                        all,
                        Route.get("field/search", FieldEndpoints::searchFields).login(),
                        Route.get("field/{id}/context", FieldEndpoints::contexts)
                                .admin(),
                        Route.get("field/{id}/context/{id}/option", FieldEndpoints::contextOptions)
                                .admin())
                : List.of(
                        all,
                        Route.get("customFields/{id}/options", FieldEndpoints::options)
                                .admin());
    }

    /** Each field has one context. */
    static long contextOf(Item field) {
        return field.id() + 20_000;
    }

    private static Object contexts(Call call) {
        Item field = custom(call);
        if (!FieldType.ORDINARY.contains(FieldType.of(field))) {
            throw new Refusal(404, "The custom field was not found.");
        }
        return Paging.values(
                call,
                List.of(field),
                50,
                item -> object(
                        "id",
                        Long.toString(contextOf(item)),
                        "name",
                        "Default Configuration Scheme",
                        "description",
                        "",
                        "isGlobalContext",
                        true,
                        "isAnyIssueType",
                        true));
    }

    private static Object contextOptions(Call call) {
        Item field = custom(call);
        if (!call.path(1).equals(Long.toString(contextOf(field)))) {
            throw new Refusal(404, "The context was not found.");
        }
        return Paging.values(
                call,
                optionsOf(call, field),
                100,
                option -> object(
                        "id",
                        option.idText(),
                        "value",
                        option.label(),
                        "disabled",
                        option.is("disabled"),
                        "optionId",
                        isChild(field, option) ? Long.toString(field.id() * 10) : null));
    }

    /** Pages are numbered from 1. The options of a field marked {@code projectContext} must be asked for. */
    private static Object options(Call call) {
        Item field = call.item(Kind.FIELDS, 0);
        boolean inContext =
                !field.is("projectContext") || call.text("useAllContexts").equals("true");
        List<Item> options = inContext ? optionsOf(call, field) : List.of();
        int size = Math.min(call.count("maxResults", 100), Paging.cap(call, 1000));
        return object(
                "total",
                options.size(),
                "options",
                Json.each(
                        Paging.slice(options, Math.max(0, call.count("page", 1) - 1) * size, size)
                                .rows(),
                        option -> Json.with(
                                call.shapes.of(Kind.FIELD_OPTIONS, option),
                                "id",
                                option.id(),
                                "disabled",
                                option.is("disabled"),
                                "childrenIds",
                                options.stream()
                                        .filter(child -> option.id() == field.id() * 10 && isChild(field, child))
                                        .map(Item::id)
                                        .toList())));
    }

    private static boolean isChild(Item field, Item option) {
        return FieldType.of(field) == FieldType.CASCADING_SELECT && option.id() == field.id() * 10 + 2;
    }

    private static List<Item> optionsOf(Call call, Item field) {
        if (!FieldType.of(field).hasOptions()) {
            throw new Refusal(400, "The custom field doesn't support options.");
        }
        return call.site.catalogue.children(Kind.FIELD_OPTIONS, field.id());
    }

    private static Item custom(Call call) {
        long id = CustomValues.number(call.path(0));
        if (!call.site.catalogue.has(Kind.FIELDS, id)) {
            throw new Refusal(404, "The custom field was not found.");
        }
        return Call.sound(call.site.catalogue.get(Kind.FIELDS, id));
    }

    private static Object fields(Call call) {
        JsonNode recorded = call.site.recordings.get("field");
        if (recorded != null) {
            return recorded;
        }
        List<Object> fields = Json.each(
                SystemField.ALL, field -> field(call, field.id(), field.name(), field.schema(), List.of(field.id())));
        for (Item item : call.visible(Kind.FIELDS)) {
            fields.add(field(
                    call,
                    CustomValues.PREFIX + item.id(),
                    item.label(),
                    FieldType.of(item).schema(item.id(), call.site.cloud),
                    List.of("cf[" + item.id() + "]", item.label())));
        }
        return fields;
    }

    private static Object field(Call call, String id, String name, @Nullable Object schema, List<String> clauseNames) {
        return object(
                "id",
                id,
                "key",
                call.shapes.onCloud(id),
                "name",
                name,
                "custom",
                id.startsWith(CustomValues.PREFIX),
                "orderable",
                true,
                "navigable",
                SystemField.isNavigable(id),
                "searchable",
                true,
                "clauseNames",
                clauseNames,
                "schema",
                schema);
    }

    private static Object searchFields(Call call) {
        List<Object> fields = new ArrayList<>();
        List<String> types = call.list("type");
        if (types.isEmpty() || types.contains("system")) {
            SystemField.ALL.stream()
                    .filter(field -> field.schema() != null)
                    .forEach(field ->
                            fields.add(object("id", field.id(), "name", field.name(), "schema", field.schema())));
        }
        if (types.isEmpty() || types.contains("custom")) {
            call.visible(Kind.FIELDS)
                    .forEach(item -> fields.add(object(
                            "id",
                            CustomValues.PREFIX + item.id(),
                            "name",
                            item.label(),
                            "schema",
                            FieldType.of(item).schema(item.id(), true),
                            "description",
                            item.text("description"))));
        }
        return Paging.values(call, fields, 50, field -> field);
    }
}
