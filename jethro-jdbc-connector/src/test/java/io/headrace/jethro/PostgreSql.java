package io.headrace.jethro;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

/** One PostgreSQL server for all tests, on loopback. It stops with the JVM. */
public final class PostgreSql {
    public static final String USER = "postgres";
    private static final AtomicInteger DATABASES = new AtomicInteger();
    private static final EmbeddedPostgres SERVER = start();

    private PostgreSql() {}

    /** The URL of a new database that these commands fill. {@link #USER} signs in with any password. */
    public static String newDatabase(String... commands) {
        String name = "test" + DATABASES.incrementAndGet();
        String server = "jdbc:postgresql://127.0.0.1:" + SERVER.getPort() + "/";
        execute(server + "postgres", "CREATE DATABASE " + name + " ENCODING 'UTF8' TEMPLATE template0");
        execute(server + name, commands);
        return server + name;
    }

    public static void execute(String url, String... commands) {
        Commands.run(url, USER, "", commands);
    }

    private static EmbeddedPostgres start() {
        try {
            return EmbeddedPostgres.builder()
                    .setServerConfig("listen_addresses", "127.0.0.1")
                    .setPGStartupWait(Duration.ofMinutes(2))
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
