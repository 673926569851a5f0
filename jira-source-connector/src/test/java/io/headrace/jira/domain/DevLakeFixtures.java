package io.headrace.jira.domain;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.headrace.jira.RecordedData;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;

/** The inputs and expected tables of Apache DevLake's own end-to-end tests of its Jira plugin. */
final class DevLakeFixtures {
    private static final ObjectMapper JSON = new ObjectMapper();

    private DevLakeFixtures() {}

    /** What Jira answered for the connection and board that the expected tables are of. */
    static List<ObjectNode> raw(String name) {
        return read("raw_tables/_raw_jira_api_" + name).stream()
                .filter(row -> row.get("params").equals("{\"ConnectionId\":2,\"BoardId\":8}"))
                .map(row -> json(row.get("data")))
                .toList();
    }

    static List<Map<String, String>> table(String name) {
        return read("snapshot_tables/" + name);
    }

    static ObjectNode json(String text) {
        try {
            return (ObjectNode) JSON.readTree(text);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<Map<String, String>> read(String file) {
        try (Reader reader = Files.newBufferedReader(RecordedData.at("devlake/" + file + ".csv"))) {
            return CSVFormat.DEFAULT.builder().setHeader().get().parse(reader).stream()
                    .map(CSVRecord::toMap)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
