package io.headrace.sandbox.cluster;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;

/** A Java program in a process of its own, which dies with this one. Its output is appended to a log file. */
public final class Jvm implements AutoCloseable {
    /** Options that trade peak speed for a quick start on few cores. */
    public static final List<String> QUICK_START = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

    private static final int LOG_TAIL_CHARACTERS = 6_000;
    private static final int IDLE_MILLIS = 30;
    private static final int GRACE_SECONDS = 60;

    private final Process process;
    private final Path log;

    private Jvm(Process process, Path log) {
        this.process = process;
        this.log = log;
    }

    /** Starts {@code mainAndArguments} in {@code directory}, with its output in {@code output.log} there. */
    public static Jvm start(Path directory, String classPath, List<String> options, String... mainAndArguments)
            throws IOException {
        Path boot = directory.toAbsolutePath().resolve("boot");
        copyResource("Tether.class", boot.resolve(Tether.class.getPackageName().replace('.', '/')));
        copyResource("log4j.properties", boot);

        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-XX:+ExitOnOutOfMemoryError", "-Dfile.encoding=UTF-8", "-Dheadrace.log.level=INFO"));
        command.addAll(options);
        command.addAll(List.of("-cp", boot + File.pathSeparator + classPath, Tether.class.getName()));
        command.addAll(List.of(mainAndArguments));

        Path log = directory.resolve("output.log");
        Process process = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(log.toFile()))
                .start();
        return new Jvm(process, log);
    }

    /** Writes settings as a properties file, and returns its path to pass as an argument. */
    public static String propertiesFile(Path file, Map<String, String> settings) throws IOException {
        Properties properties = new Properties();
        properties.putAll(settings);
        try (var out = Files.newOutputStream(file)) {
            properties.store(out, null);
        }
        return file.toAbsolutePath().toString();
    }

    public void awaitListening(int port) {
        awaitReady(() -> {
            try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
                return socket.isConnected();
            }
        });
    }

    /** Waits until the program serves; an {@link IOException} from {@code ready} means "not yet". */
    void awaitReady(Callable<Boolean> ready) {
        try {
            Wait.patiently("the program that logs to " + log)
                    .failFast("it exited", () -> !process.isAlive())
                    .ignoreExceptionsMatching(e -> e instanceof IOException || e instanceof UncheckedIOException)
                    .until(ready);
        } catch (RuntimeException e) {
            close();
            throw new IllegalStateException("A child JVM did not start. " + logTail(), e);
        }
    }

    void awaitSuccess() {
        if (process.onExit().join().exitValue() != 0) {
            throw new IllegalStateException("A child JVM failed. " + logTail());
        }
    }

    boolean isAlive() {
        return process.isAlive();
    }

    public Path logFile() {
        return log;
    }

    public String log() {
        try {
            return new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String logTail() {
        String text = log();
        return "The end of " + log + ":\n" + text.substring(Math.max(0, text.length() - LOG_TAIL_CHARACTERS));
    }

    /** Waits until it hardly uses a processor between two looks, or has exited. */
    public void awaitIdle() {
        AtomicReference<Duration> before = new AtomicReference<>(Duration.ZERO);
        Wait.patiently("an idle process")
                .until(() -> process.info()
                        .totalCpuDuration()
                        .map(used -> used.minus(before.getAndSet(used)).toMillis() < IDLE_MILLIS)
                        .orElse(true));
    }

    /**
     * Asks for a clean shutdown, and kills the process if that takes too long. A worker's can hang for good, because
     * Jetty's shutdown hook and Connect's both stop the REST server.
     */
    public void terminate() {
        // Process.destroy() would also close the child's input, which halts it.
        process.toHandle().destroy();
        process.onExit()
                .completeOnTimeout(process, GRACE_SECONDS, TimeUnit.SECONDS)
                .join();
        close();
    }

    /** Stops every thread, as a long garbage collection or a paused machine does. Needs a POSIX shell. */
    public void freeze() {
        signal("STOP");
    }

    public void thaw() {
        signal("CONT");
    }

    private void signal(String name) {
        try {
            Process kill = new ProcessBuilder("sh", "-c", "kill -s " + name + " " + process.pid()).start();
            if (kill.onExit().join().exitValue() != 0) {
                throw new IllegalStateException("Could not send SIG" + name + ". " + logTail());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Ends the process as {@code kill -9} does. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    private static void copyResource(String name, Path folder) throws IOException {
        try (InputStream in = Objects.requireNonNull(Jvm.class.getResourceAsStream(name))) {
            Files.copy(in, Files.createDirectories(folder).resolve(name), StandardCopyOption.REPLACE_EXISTING);
        }
    }
}
