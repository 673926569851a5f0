package io.headrace.ingest.payload;

import io.headrace.ingest.settings.InvalidSetting;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;
import org.apache.kafka.common.config.AbstractConfig;

/** A directory, which must be the same on every worker and for every reader. */
public final class FileStore implements PayloadStore.Provider {
    @Override
    public String scheme() {
        return "file";
    }

    @Override
    public PayloadStore open(URI location, AbstractConfig config) {
        if (location.isOpaque() || location.getAuthority() != null) {
            throw new InvalidSetting(
                    PayloadSettings.STORE, "Write an absolute path after file://, as in file:///var/payloads.");
        }
        Path directory = Path.of(location.getPath());
        return (name, content, contentType) -> copy(content, directory.resolve(name));
    }

    private static URI copy(Path content, Path target) throws IOException {
        Files.createDirectories(target.getParent());
        Path partial = target.resolveSibling("." + UUID.randomUUID() + ".partial");
        try {
            try (FileChannel file =
                    FileChannel.open(partial, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
                Files.copy(content, Channels.newOutputStream(file));
                file.force(true);
            }
            return Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE).toUri();
        } finally {
            Files.deleteIfExists(partial);
        }
    }
}
