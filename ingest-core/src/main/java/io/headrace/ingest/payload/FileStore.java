package io.headrace.ingest.payload;

import io.headrace.ingest.settings.InvalidSetting;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.connect.errors.ConnectException;

/** A directory, which must be the same on every worker and for every reader. */
public final class FileStore implements PayloadStore.Provider {
    @Override
    public String scheme() {
        return "file";
    }

    @Override
    public void validate(URI location, AbstractConfig config) {
        if (location.isOpaque() || location.getAuthority() != null) {
            throw new InvalidSetting(
                    PayloadSettings.STORE, "Write an absolute path after file://, as in file:///var/payloads.");
        }
    }

    @Override
    public PayloadStore open(URI location, AbstractConfig config) {
        return new Directory(Path.of(location.getPath()));
    }

    private record Directory(Path path) implements PayloadStore {
        @Override
        public URI put(String name, Content content, String contentType) throws IOException {
            Path target = path.resolve(name);
            Files.createDirectories(target.getParent());
            Path partial = target.resolveSibling("." + UUID.randomUUID() + ".partial");
            try {
                try (FileChannel file =
                                FileChannel.open(partial, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
                        InputStream in = content.open()) {
                    in.transferTo(Channels.newOutputStream(file));
                    file.force(true);
                }
                return Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE)
                        .toUri();
            } finally {
                Files.deleteIfExists(partial);
            }
        }

        /** The directory is made on first use, so what counts is the nearest part of its path that exists. */
        @Override
        public void check() {
            Path existing = path;
            while (!Files.exists(existing, LinkOption.NOFOLLOW_LINKS) && existing.getParent() != null) {
                existing = existing.getParent();
            }
            if (!Files.isDirectory(existing) || !Files.isWritable(existing) || !Files.isExecutable(existing)) {
                throw new ConnectException(existing + " is not a directory that the worker may write to. Create " + path
                        + " on every worker, and give it to the worker's user.");
            }
        }
    }
}
