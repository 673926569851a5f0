package io.headrace.jethro;

import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.TimeZone;
import java.util.UUID;

/** The real databases that tests read through {@code jdbc.url}. The first two are one server through two drivers. */
enum TestDatabase {
    MYSQL,
    MARIADB,
    POSTGRESQL,
    SQLITE,
    DUCKDB,
    H2,
    DERBY;

    static {
        System.setProperty("derby.stream.error.method", "java.io.OutputStream.nullOutputStream");
    }

    /** Points the connector at a new database that these commands fill. */
    Rig fill(Rig rig, Path folder, String... commands) {
        String name = UUID.randomUUID().toString();
        rig.set("jethro.username", null, "jethro.password", null);
        return switch (this) {
            case MYSQL -> rig.onUrl(MariaDb.newDatabase(commands)).set("jethro.username", MariaDb.USER);
            case MARIADB ->
                MYSQL.fill(rig, folder, commands)
                        .onUrl(rig.settings.get("jdbc.url").replace("jdbc:mysql:", "jdbc:mariadb:")
                                + "?sslMode=disable");
            case POSTGRESQL -> rig.onUrl(PostgreSql.newDatabase(commands)).set("jethro.username", PostgreSql.USER);
            case SQLITE -> rig.onUrl(filled("jdbc:sqlite:" + folder.resolve(name), commands));
            case DUCKDB -> rig.onUrl(filled("jdbc:duckdb:" + folder.resolve(name), commands));
            case H2 -> rig.onUrl(filled("jdbc:h2:mem:" + name + ";DB_CLOSE_DELAY=-1", commands));
            case DERBY ->
                rig.onUrl(filledInUtc("jdbc:derby:memory:" + name + ";create=true", commands))
                        .set("jdbc.driver.class", "org.apache.derby.jdbc.EmbeddedDriver");
        };
    }

    /** Derby reads literals in the JVM's zone, which would keep the skipped hour out of the table. */
    private static String filledInUtc(String url, String... commands) {
        TimeZone zone = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone(ZoneOffset.UTC));
        try {
            return filled(url, commands);
        } finally {
            TimeZone.setDefault(zone);
        }
    }

    private static String filled(String url, String... commands) {
        Commands.run(url, null, null, commands);
        return url;
    }
}
