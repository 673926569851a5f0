package io.headrace.jira;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.headrace.ingest.Firing;
import io.headrace.ingest.IngestionRecord;
import io.headrace.jira.client.InProcessSite;
import io.headrace.jira.privacy.PlantedPeople;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.JiraSimulator;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import okhttp3.Interceptor;
import okhttp3.Response;
import okhttp3.ResponseBody;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Plants people in the strings of every reply, and searches everything that a task writes for them. */
class PlantedPeopleTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    /** Ids, dates and the words by which the connector finds its way. With a person in them, nothing would be read. */
    private static final Pattern STRUCTURE = Pattern.compile(
            "id|key|accountId|type|custom|items|system|fieldId|fieldtype|nextPageToken|nextPage|timeZone|.*TypeKey");

    private static final Pattern NUMBER_OR_DATE = Pattern.compile("\\d[\\d:.TZ+-]*");

    @ParameterizedTest
    @CsvSource({
        "CLOUD,pseudonymize,wiki,1",
        "CLOUD,pseudonymize,html,2",
        "CLOUD,drop,wiki,3",
        "DATA_CENTER,pseudonymize,wiki,4",
        "DATA_CENTER,pseudonymize,html,5",
        "DATA_CENTER,drop,html,6",
        "CLOUD,pseudonymize,markdown,7",
        "DATA_CENTER,pseudonymize,plain,8"
    })
    void noOneIsInAnyKeyValueHeaderOffsetEventOrLogLine(Deployment deployment, String mode, String format, int seed) {
        assertThat(output(deployment, mode, format, seed))
                .hasSizeGreaterThan(500)
                .flatMap(PlantedPeopleTest::traces)
                .isEmpty();
    }

    @Test
    void thePlantedPeopleAreSentWhenPersonalDataIsKept() {
        assertThat(output(Deployment.CLOUD, "keep", "wiki", 1))
                .filteredOn(PlantedPeople.TRACE.asPredicate())
                .hasSizeGreaterThan(500);
    }

    /** Each trace with what leads up to it. */
    private static List<String> traces(String line) {
        return PlantedPeople.TRACE
                .matcher(line)
                .results()
                .map(trace -> line.substring(Math.max(0, trace.start() - 200), trace.end()))
                .toList();
    }

    private static List<String> output(Deployment deployment, String mode, String format, int seed) {
        PrintStream standardError = System.err;
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        System.setErr(new PrintStream(log, true, UTF_8));
        try {
            InProcessSite site =
                    new InProcessSite(JiraSimulator.builder(deployment).issues(30), planting(seed));
            SteppedConnect connect = new SteppedConnect(
                    site,
                    "streams",
                    "*,domain.*",
                    "custom.fields",
                    "*",
                    "text.format",
                    format,
                    "personal.data",
                    mode,
                    "personal.data.key",
                    "a-key-for-pseudonyms");
            site.clock.advance(Duration.ofMinutes(10));
            connect.start(1).sentBy(task -> {
                task.poll();
                task.lookBack();
                task.fire("catalogue-5m", new Firing.Start(site.clock.instant()));
            });
            assertThat(connect.log.stream().map(IngestionRecord::topic).distinct())
                    .hasSizeGreaterThan(45);
            return connect.everythingWritten(log.toString(UTF_8));
        } finally {
            System.setErr(standardError);
        }
    }

    /** One issue and one board also fail, with a message that names someone. */
    private static Interceptor planting(int seed) {
        return chain -> {
            Response response = chain.proceed(chain.request());
            String path = chain.request().url().encodedPath();
            if (!response.header("Content-Type", "").contains("json") || path.matches(".*/(serverInfo|myself)")) {
                return response;
            }
            boolean fails = path.matches(".*/(issue/10003/\\w+|board/1/\\w+)");
            int failure = path.contains("/issue/") ? 500 : 400;
            JsonNode body = JSON.readTree(
                    fails
                            ? "{\"errorMessages\":[\"No\",\"Never\"]}"
                            : response.body().string());
            return response.newBuilder()
                    .code(fails ? failure : response.code())
                    .body(ResponseBody.create(planted(body, seed).toString(), null))
                    .build();
        };
    }

    /** The same text always gets the same person, so that replies agree with each other. */
    private static JsonNode planted(JsonNode node, int seed) {
        if (node.isTextual() && !NUMBER_OR_DATE.matcher(node.textValue()).matches()) {
            return TextNode.valueOf(
                    node.textValue() + " ; " + PlantedPeople.text(new SplittableRandom(31L * node.hashCode() + seed)));
        } else if (node instanceof ArrayNode array) {
            for (int i = 0; i < array.size(); i++) {
                array.set(i, planted(array.get(i), seed));
            }
        } else if (node instanceof ObjectNode object) {
            object.properties().stream()
                    .filter(entry -> !entry.getValue().isTextual()
                            || !STRUCTURE.matcher(entry.getKey()).matches())
                    // Half of the history keeps its fields' names, or all of it would be of unknown fields.
                    .filter(entry -> !entry.getKey().equals("field") || object.hashCode() % 2 == 0)
                    .forEach(entry -> entry.setValue(planted(entry.getValue(), seed)));
            if (object.has("summary") && object.has("created")) {
                object.set(
                        "customfield_99999",
                        appData(new SplittableRandom(31L * object.get("summary").hashCode() + seed)));
            }
        }
        return node;
    }

    private static JsonNode appData(SplittableRandom random) {
        ObjectNode data = JSON.createObjectNode().put(PlantedPeople.identity(random), "Ann Planted");
        ArrayNode nested = data.putObject("app")
                .put(PlantedPeople.text(random), 1)
                .putArray("nested")
                .add(PlantedPeople.text(random));
        nested.addObject().put("id", PlantedPeople.identity(random)).put("name", "Ann Planted");
        nested.addObject().put("authorId", PlantedPeople.identity(random)).put("authorName", "Ann Planted");
        nested.addObject().put("to", PlantedPeople.identity(random)).put("toString", "Ann Planted");
        return data;
    }
}
