package com.example.folder;

import io.headrace.ingest.IngestionRecord;
import io.headrace.ingest.IngestionRequest;
import io.headrace.ingest.JobContext;
import io.headrace.ingest.Jobs;
import io.headrace.ingest.Partition;
import io.headrace.ingest.connect.JobConnector;
import io.headrace.ingest.connect.JobTask;
import io.headrace.ingest.metrics.Phase;
import io.headrace.ingest.payload.Payload;
import io.headrace.ingest.payload.Pointer;
import io.headrace.ingest.settings.SettingGroup;
import io.headrace.ingest.settings.Syntax;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.common.config.ConfigDef;

public final class FolderConnector extends JobConnector {
    @Override
    public ConfigDef config() {
        return SettingGroup.in(super.config(), "Folder")
                .required("folder", Syntax.TEXT, "Folder", "Where files arrive, whole and in the order of their names.")
                .definition();
    }

    @Override
    public Class<FolderTask> taskClass() {
        return FolderTask.class;
    }

    public static final class FolderTask extends JobTask {
        @Override
        protected void setUp(Jobs jobs) {
            Path folder = Path.of(jobs.settings().get("folder"));
            jobs.batch(
                    Partition.named("counts"),
                    (request, context) -> count(folder, jobs.topic("counts"), request, context));
            jobs.streaming(
                    Partition.named("files"),
                    (request, context) -> follow(folder, jobs.topic("files"), request, context));
        }
    }

    /** On each schedule or trigger, says how many files there are. */
    static void count(Path folder, String topic, IngestionRequest request, JobContext context) throws Exception {
        String day = request.parameters().find("day").orElseThrow().toString();
        var count = IngestionRecord.text(topic, day, namesAfter("", folder).size() + " files");
        context.emit(request.result().add(count).reaching(Map.of()));
    }

    /** Copies each new file to the payload store, and sends a pointer to it. */
    static void follow(Path folder, String topic, IngestionRequest request, JobContext context) throws Exception {
        context.metrics().phase(Phase.FOLLOWING);
        String last = (String) request.offset().getOrDefault("last", "");
        while (true) {
            for (String name : namesAfter(last, folder)) {
                var content = new Payload("text/plain", () -> Files.newInputStream(folder.resolve(name)));
                var pointer = IngestionRecord.pointingTo(content, topic, null, Pointer.SCHEMA, Pointer::toStruct);
                context.emit(request.result().add(pointer).header("file", name).reaching(Map.of("last", name)));
                last = name;
            }
            context.pause(Duration.ofSeconds(1));
        }
    }

    static List<String> namesAfter(String last, Path folder) throws IOException {
        try (Stream<String> names =
                Files.list(folder).map(file -> file.getFileName().toString())) {
            return names.filter(name -> name.compareTo(last) > 0).sorted().toList();
        }
    }
}
