package io.headrace.simulator.jira;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SchemaValidatorsConfig;
import com.networknt.schema.SpecVersion;
import com.networknt.schema.ValidationMessage;
import com.networknt.schema.oas.OpenApi30;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Holds Cloud's replies against Atlassian's own description of them. */
class OpenApiTest {
    private static final JsonSchemaFactory SCHEMAS = JsonSchemaFactory.getInstance(
            SpecVersion.VersionFlag.V4,
            builder -> builder.metaSchema(OpenApi30.getInstance())
                    .defaultMetaSchemaIri(OpenApi30.getInstance().getIri()));

    /** Formats are not checked, because the offsets in Jira's timestamps are not those of RFC 3339. */
    private static final SchemaValidatorsConfig CONFIG = SchemaValidatorsConfig.builder()
            .formatAssertionsEnabled(false)
            .nullableKeywordEnabled(true)
            .preloadJsonSchema(false)
            .locale(Locale.ENGLISH)
            .build();

    /** Where real sites or the description's own examples depart from its schemas, and the simulator follows them. */
    private static final Pattern DEPARTURES = Pattern.compile(String.join(
            "|",
            ".*/items/\\d+/(from|to)(String)?: null found.*",
            ".*/changeHistories/\\d+/created: integer found.*",
            "/location: property '(id|key|name)' is not defined.*",
            "/values/\\d+: property 'isDefault' is not defined.*",
            "/records/\\d+: property 'authorAccountId' is not defined.*"));

    private static final List<String> GETS = List.of(
            "search/jql?jql=created%3E0&fields=*all&expand=changelog,renderedFields,transitions",
            "issue/10011",
            "issue/10015/comment?expand=renderedBody",
            "issue/10017/worklog",
            "issue/10013/changelog",
            "issue/10001/transitions",
            "issue/10001/votes",
            "issue/10001/watchers",
            "attachment/10002",
            "serverInfo",
            "myself",
            "status",
            "statuscategory",
            "statuses/search",
            "issuetype",
            "issuetype/project?projectId=10000",
            "priority",
            "priority/search",
            "resolution",
            "resolution/search",
            "issueLinkType",
            "filter/favourite",
            "filter/10000",
            "filter/search?expand=jql,owner,description,sharePermissions",
            "field",
            "field/search",
            "field/customfield_10107/context",
            "field/customfield_10107/context/30107/option",
            "project",
            "project/search?expand=description,lead,issueTypes,url",
            "project/type",
            "project/ALPHA",
            "project/ALPHA/components",
            "project/ALPHA/component",
            "project/ALPHA/versions",
            "project/ALPHA/version",
            "project/ALPHA/statuses",
            "project/ALPHA/role",
            "project/ALPHA/role/10000",
            "project/ALPHA/roledetails",
            "projectCategory",
            "users/search",
            "user/search?query=user",
            "user?accountId=712020:00000000-0000-4000-8000-100000000001",
            "group/bulk",
            "role",
            "role/10000/actors",
            "applicationrole",
            "application-properties/advanced-settings",
            "configuration",
            "configuration/timetracking/list",
            "settings/columns",
            "permissions",
            "mypermissions",
            "issuesecurityschemes",
            "issuesecurityschemes/10000",
            "issuesecurityschemes/level",
            "dashboard",
            "dashboard/search?expand=description,owner,viewUrl,favourite,favouritedCount,sharePermissions",
            "workflows/search",
            "auditing/record",
            "worklog/updated",
            "worklog/deleted",
            "/rest/agile/1.0/board",
            "/rest/agile/1.0/board/1",
            "/rest/agile/1.0/board/2/configuration",
            "/rest/agile/1.0/board/1/configuration",
            "/rest/agile/1.0/board/1/sprint",
            "/rest/agile/1.0/board/1/epic",
            "/rest/agile/1.0/sprint/1",
            "/rest/software/1.0/board/1/issue",
            "/rest/software/1.0/sprint/1/issue");
    private static final Map<String, String> POSTS = Map.of(
            "search/jql", "{\"jql\":\"created > 0\",\"maxResults\":5}",
            "search/approximate-count", "{\"jql\":\"created > 0\"}",
            "issue/bulkfetch", "{\"issueIdsOrKeys\":[\"10001\",\"10013\"],\"expand\":[\"changelog\"]}",
            "changelog/bulkfetch", "{\"issueIdsOrKeys\":[\"10013\"],\"maxResults\":30}",
            "jql/parse?validation=strict", "{\"queries\":[\"project = ALPHA\",\"project = NOPE\"]}",
            "worklog/list", "{\"ids\":[10017]}");

    @Test
    void repliesFitTheirSchemas() throws IOException {
        JsonNode platform = Json.MAPPER.readTree(
                ExternalData.at("openapi/cloud-platform-v3.json").toFile());
        JsonNode software = Json.MAPPER.readTree(
                ExternalData.at("openapi/cloud-software.json").toFile());
        Client client = Client.of(Deployment.CLOUD, 25);
        client.jira.objects().delete("worklogs");
        client.advance(Duration.ofMinutes(2));
        List<Request> requests = new ArrayList<>();
        GETS.forEach(path -> requests.add(Request.get(path.startsWith("/") ? path : "/rest/api/3/" + path)));
        POSTS.forEach((path, body) -> requests.add(Request.post("/rest/api/3/" + path, body)));

        Set<String> violations = new TreeSet<>();
        for (Request request : requests) {
            Response response = client.jira.handle(request.signedIn());
            assertThat(response.status()).as(request.target()).isEqualTo(200);
            violations(request.path().startsWith("/rest/api/") ? platform : software, request, response.json())
                    .forEach(message -> violations.add(request.path() + " " + message.replaceAll("/\\d+", "/n")));
        }

        assertThat(violations).isEmpty();
        assertThat(violations(platform, Request.get("/rest/api/3/myself"), Json.parse("{\"active\":1,\"colour\":2}")))
                .hasSize(2);
    }

    private static List<String> violations(JsonNode description, Request request, JsonNode reply) {
        String method = request.method().toLowerCase(Locale.ROOT);
        JsonNode operation = description
                .path("paths")
                .propertyStream()
                .filter(path -> path.getValue().has(method)
                        && request.path().matches(path.getKey().replaceAll("\\{\\w+}", "[^/]+")))
                .min(Comparator.comparing(path -> path.getKey().contains("{")))
                .orElseThrow(() -> new AssertionError(request.path() + " is not described"))
                .getValue()
                .path(method);
        JsonNode content = operation.at("/responses/200/content/application~1json");
        if (!content.has("schema")) {
            return strangers(Json.parse(content.path("example").asText()), reply);
        }
        ObjectNode schema = Json.MAPPER.createObjectNode().set("components", description.path("components"));
        schema.putArray("allOf").add(content.path("schema"));
        return SCHEMAS.getSchema(schema, CONFIG).validate(reply).stream()
                .map(ValidationMessage::getMessage)
                .filter(DEPARTURES.asMatchPredicate().negate())
                .toList();
    }

    /** Some agile operations have only an example. What it shows, the reply must have, with the same types. */
    private static List<String> strangers(JsonNode example, JsonNode reply) {
        JsonNode shown = example.has("values") ? example.at("/values/0") : example;
        JsonNode sent = example.has("values") ? reply.at("/values/0") : reply;
        assertThat(shown).isNotEmpty();
        return shown.propertyStream()
                .filter(property -> property.getValue().getNodeType()
                        != sent.path(property.getKey()).getNodeType())
                .map(property -> property.getKey() + " differs from the example")
                .toList();
    }
}
