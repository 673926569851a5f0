package io.headrace.jira.lists;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/** The pages of a list, kept compressed: as JSON trees, half a million users would take gigabytes. */
final class Pages {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final List<byte[]> pages = new ArrayList<>();

    void add(List<JsonNode> rows) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(bytes)) {
            JSON.writeValue(out, rows);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        pages.add(bytes.toByteArray());
    }

    void addAll(Pages other) {
        pages.addAll(other.pages);
    }

    int count() {
        return pages.size();
    }

    List<JsonNode> page(int index) {
        try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(pages.get(index)))) {
            return JSON.readTree(in).valueStream().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Stream<JsonNode> rows() {
        return IntStream.range(0, count()).mapToObj(this::page).flatMap(List::stream);
    }
}
