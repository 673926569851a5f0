package io.headrace.sandbox.cluster;

import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;

/** Closes what it was given, last first, whichever of them fail. */
public final class Resources implements AutoCloseable {
    private final Deque<AutoCloseable> opened = new ConcurrentLinkedDeque<>();

    public <T extends AutoCloseable> T add(T resource) {
        opened.push(resource);
        return resource;
    }

    @Override
    public void close() throws Exception {
        AutoCloseable last = opened.poll();
        if (last != null) {
            try (AutoCloseable rest = this) {
                last.close();
            }
        }
    }
}
