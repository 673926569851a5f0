package io.headrace.jethro;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One file of {@code offsets-0.1.0}, whose README explains the fields. */
public record ReleasedHistory(
        String driver,
        Map<String, String> settings,
        List<String> database,
        List<Write> writes,
        int firstStop,
        String failure,
        String laterRows,
        Map<String, String> laterSettings,
        int rows) {
    private static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.USE_LONG_FOR_INTS);

    public record Write(
            Map<String, String> key,
            Map<String, Object> offset,
            List<List<Integer>> sent,
            String ran,
            boolean midBatch) {
        Stream<Integer> ids() {
            return Stream.ofNullable(sent)
                    .flatMap(List::stream)
                    .flatMap(range ->
                            IntStream.rangeClosed(range.get(0), range.get(1)).boxed());
        }
    }

    public static List<String> names() throws IOException {
        try (Stream<Path> files = Files.list(folder())) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".json"))
                    .sorted()
                    .toList();
        }
    }

    public static ReleasedHistory read(String name) {
        try {
            return JSON.readValue(folder().resolve(name).toFile(), ReleasedHistory.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Path folder() {
        return Path.of(
                URI.create(ReleasedHistory.class.getResource("/offsets-0.1.0").toString()));
    }
}
