package io.headrace.sandbox.cluster;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.connect.source.SourceConnector;

/** Puts code where a worker finds it. */
public final class Plugins {
    private Plugins() {}

    /** Unzips the Hub archive into {@code pluginPath}, and returns the folder that it holds. */
    public static Path unzipArchive(Path pluginPath) throws IOException {
        Path archive = Project.archive();
        try (FileSystem zip = FileSystems.newFileSystem(archive)) {
            copyTree(zip.getPath("/"), pluginPath);
        }
        return pluginPath.resolve(archive.getFileName().toString().replace(".zip", ""));
    }

    /** Packs the packages of some classes as a jar, with a ServiceLoader manifest for the connectors among them. */
    public static Path jar(Path jar, Class<?>... classes) throws IOException {
        Files.createDirectories(jar.toAbsolutePath().resolveSibling(""));
        Files.deleteIfExists(jar);
        try (FileSystem out = FileSystems.newFileSystem(jar, Map.of("create", "true"))) {
            for (Class<?> type : classes) {
                copyPackage(type, out);
            }
            Path services = Files.createDirectories(out.getPath("META-INF/services"));
            Files.write(
                    services.resolve(SourceConnector.class.getName()),
                    Arrays.stream(classes)
                            .filter(SourceConnector.class::isAssignableFrom)
                            .map(Class::getName)
                            .toList());
        }
        return jar;
    }

    private static void copyPackage(Class<?> type, FileSystem out) throws IOException {
        String folder = type.getPackageName().replace('.', '/');
        Path source = Project.jarOf(type);
        if (Files.isDirectory(source)) {
            copyTree(source.resolve(folder), out.getPath(folder));
            return;
        }
        try (FileSystem in = FileSystems.newFileSystem(source)) {
            copyTree(in.getPath(folder), out.getPath(folder));
        }
    }

    static void copyTree(Path from, Path to) throws IOException {
        try (Stream<Path> paths = Files.walk(from)) {
            for (Path path : paths.toList()) {
                Path target = to.resolve(from.relativize(path).toString());
                if (Files.isDirectory(path)) {
                    Files.createDirectories(target);
                } else if (Files.notExists(target)) {
                    Files.copy(path, target);
                }
            }
        }
    }
}
