package io.headrace.jira.flat;

import static java.util.stream.Collectors.joining;

import io.headrace.ingest.testing.Reference;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.kafka.connect.data.Schema;
import org.junit.jupiter.api.Test;

class FlatReferenceTest {
    private static final String HEADING = "## Tables\n";

    private final AllStreams alone = new AllStreams("record.layout", "flat");
    private final AllStreams together = new AllStreams("record.layout", "flat", "streams", "*");

    @Test
    void theListOfTablesIsCurrent() throws IOException {
        Path page = Path.of(System.getProperty("headrace.root"), "docs", "flat.md");
        String text = Files.readString(page);
        Reference.check(
                page,
                text.substring(0, text.indexOf(HEADING)) + HEADING + """

                        Generated from the code, for `topic.prefix=jira`. [Streams](streams.md#reference) explains the columns.
                        † marks a list that is left to its own stream when that is selected.

                        | Topic and table | Key | Other columns |
                        |---|---|---|
                        """
                        + alone.byName.keySet().stream().map(this::line).collect(joining()) + "<!-- end -->\n");
    }

    private String line(String stream) {
        List<String> key = AllStreams.names(alone.form(stream).keySchema());
        Schema always = together.form(stream).valueSchema();
        return "| `%s` | %s | %s |\n"
                .formatted(
                        alone.config.streams().topics().of(stream),
                        key.stream().collect(joining("`, `", "`", "`")),
                        AllStreams.names(alone.form(stream).valueSchema()).stream()
                                .skip(key.size())
                                .map(name -> "`" + name + (always.field(name) == null ? "`†" : "`"))
                                .collect(joining(", ")));
    }
}
