package io.headrace.sandbox;

import io.headrace.sandbox.cluster.Broker;
import io.headrace.sandbox.cluster.Project;
import io.headrace.sandbox.cluster.Worker;
import io.headrace.sandbox.warehouse.Warehouse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/** The broker and the default worker that all tests of a run share. The worker starts on first use. */
final class SharedCluster implements AutoCloseable {
    final Path directory = Project.root().resolve("sandbox/target/cluster");
    final Broker broker;
    private Worker worker;

    SharedCluster() throws IOException {
        FileUtils.deleteDirectory(directory.toFile());
        broker = Broker.start(directory);
    }

    synchronized Worker worker() {
        if (worker == null) {
            try {
                worker = broker.startWorker(Warehouse.withSink(Sandbox.workerOptions()));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return worker;
    }

    @Override
    public synchronized void close() {
        if (worker != null) {
            worker.close();
        }
        broker.close();
    }
}
