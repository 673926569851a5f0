package io.headrace.jethro;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * One MariaDB server for all tests, on loopback and in the zone +09:00. A test is skipped where it is not installed.
 * {@code -Dheadrace.mysqld=PATH} starts MySQL's server in its place.
 */
public final class MariaDb {
    public static final String USER = "root";
    private static final String MYSQLD = System.getProperty("headrace.mysqld");
    private static final Path PROGRAM = Path.of(MYSQLD == null ? "/usr/sbin/mariadbd" : MYSQLD);
    private static final AtomicInteger DATABASES = new AtomicInteger();
    private static int port;

    private MariaDb() {}

    /** The URL, for MySQL's driver, of a new database that these commands fill. {@link #USER} has no password. */
    public static String newDatabase(String... commands) {
        assumeTrue(Files.isExecutable(PROGRAM), "Install mariadb-server to run this test.");
        String name = "test" + DATABASES.incrementAndGet();
        String server = "jdbc:mysql://127.0.0.1:" + port() + "/";
        execute(server, "CREATE DATABASE " + name + " CHARACTER SET utf8mb4");
        execute(server + name, commands);
        return server + name;
    }

    public static void execute(String url, String... commands) {
        Commands.run(url, USER, "", commands);
    }

    private static synchronized int port() {
        if (port == 0) {
            try {
                port = start();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return port;
    }

    private static int start() throws IOException {
        Path folder = Files.createTempDirectory("headrace-mariadb");
        int free;
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            free = socket.getLocalPort();
        }
        List<String> command = new ArrayList<>(List.of(
                PROGRAM.toString(),
                "--no-defaults",
                "--datadir=" + folder,
                "--socket=" + folder.resolve("socket"),
                "--bind-address=127.0.0.1",
                "--port=" + free,
                "--user=" + System.getProperty("user.name"),
                "--default-time-zone=+09:00",
                "--innodb-flush-log-at-trx-commit=0"));
        if (MYSQLD == null) {
            // Without grant tables MariaDB starts on an empty folder, which saves installing its system tables.
            command.addAll(List.of("--skip-grant-tables", "--skip-name-resolve", "--innodb-log-file-size=8M"));
        } else {
            // The default mode refuses the zero dates that tests store.
            command.addAll(List.of("--mysqlx=OFF", "--sql-mode=STRICT_TRANS_TABLES,ONLY_FULL_GROUP_BY"));
            var install = new ProcessBuilder(new ArrayList<>(command)).inheritIO();
            install.command().add("--initialize-insecure");
            install.start().onExit().join();
        }
        Process server = new ProcessBuilder(command).redirectErrorStream(true).start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(server, folder)));
        var output = server.inputReader(UTF_8);
        var log = new StringBuilder();
        for (String line = output.readLine(); line != null; line = output.readLine()) {
            if (line.contains("ready for connections")) {
                // A server whose output nobody reads stops once the pipe is full.
                var drain = new Thread(() -> output.lines().forEach(later -> {}), "mariadb-log");
                drain.setDaemon(true);
                drain.start();
                return free;
            }
            log.append(line).append('\n');
        }
        throw new IOException("MariaDB did not start:\n" + log);
    }

    private static void stop(Process server, Path folder) {
        server.toHandle().destroyForcibly();
        server.onExit().join();
        try (Stream<Path> files = Files.walk(folder)) {
            files.sorted(Comparator.reverseOrder())
                    .forEach(file -> file.toFile().delete());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
