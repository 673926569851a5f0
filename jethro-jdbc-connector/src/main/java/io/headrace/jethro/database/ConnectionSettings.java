package io.headrace.jethro.database;

import io.headrace.ingest.settings.InvalidSetting;
import io.headrace.ingest.settings.Passwords;
import io.headrace.ingest.settings.SettingGroup;
import io.headrace.ingest.settings.Syntax;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.types.Password;

/** Where the database is, how to sign in, and the timeout and retries of its statements. */
public record ConnectionSettings(
        JdbcUrl url,
        String driverClass,
        List<Path> driverPath,
        Optional<String> username,
        Optional<Password> password,
        Duration queryTimeout,
        int maxRetries,
        int fetchSize) {
    public static final String HOST = "jethro.host";
    private static final String PORT = "jethro.port";
    public static final String INSTANCE = "jethro.instance";
    public static final String USERNAME = "jethro.username";
    public static final String PASSWORD = "jethro.password";
    public static final String URL = "jdbc.url";
    static final String DRIVER_CLASS = "jdbc.driver.class";
    public static final String DRIVER_PATH = "jdbc.driver.path";
    static final String QUERY_TIMEOUT = "query.timeout";
    private static final String MAX_RETRIES = "max.retries";
    private static final String FETCH_SIZE = "fetch.size";

    private static final Syntax<List<Path>> PATHS =
            Syntax.LIST.map(items -> items.stream().map(Path::of).toList());

    public static ConfigDef define(ConfigDef definition) {
        return SettingGroup.in(definition, "Connection")
                .optional(HOST, Syntax.LIST, "Hosts", "One or more Jethro servers, each as `host` or `host:port`.")
                .integer(
                        PORT,
                        JdbcUrl.JETHRO_PORT,
                        JdbcUrl.LOWEST_PORT,
                        JdbcUrl.HIGHEST_PORT,
                        "Port",
                        "The port of each host that names none.")
                .optional(INSTANCE, Syntax.TEXT, "Instance", "The Jethro instance. Needed with `jethro.host`.")
                .secret(
                        URL,
                        "JDBC URL",
                        "A whole JDBC URL, in the place of host, port and instance. It is treated as a secret, as it may hold one."
                                + " Behind a PostgreSQL pooler without named prepared statements, add `prepareThreshold=0`."
                                + " A database that Headrace does not know gets standard SQL, with `OFFSET` and `FETCH`, and"
                                + " dates as ISO text, which Oracle takes only if the session's formats match.")
                .optional(USERNAME, Syntax.TEXT, "User", "The database user, also with `jdbc.url`.")
                .secret(PASSWORD, "Password", "The user's password. Jethro's driver sends it unencrypted.")
                .optional(
                        DRIVER_PATH,
                        PATHS,
                        "Driver jars",
                        "The driver's jars, or folders of them, on every worker. They get a class loader of their own. Without this the driver is sought in the plugin's `lib` folder."
                                + " Restart the worker after replacing a jar.")
                .optional(
                        DRIVER_CLASS,
                        Syntax.TEXT,
                        "Driver class",
                        "By default `com.jethrodata.JethroDriver`, or the usual class for a URL of PostgreSQL, MySQL, MariaDB, SQLite, DuckDB or H2.")
                .defaulted(
                        QUERY_TIMEOUT,
                        Syntax.DURATION,
                        "1h",
                        "Query timeout",
                        "A statement is cancelled, and its run fails, when the database keeps it waiting this long for its result or its next rows. `0` waits for ever.")
                .integer(
                        MAX_RETRIES,
                        10,
                        0,
                        100_000,
                        "Retries",
                        "How often a read is tried again after a lost connection before its run fails. Waits double from a quarter of a second to a minute, and progress restarts the count.")
                .integer(
                        FETCH_SIZE,
                        2000,
                        1,
                        1_000_000,
                        "Fetch size",
                        "The most rows that a driver fetches at once for each split. Fewer are fetched when rows are wide. The drivers of Jethro, MySQL, MariaDB, SQLite and DuckDB do not use it."
                                + " A fetch aims at 4 MB. On PostgreSQL one over 64 MB is retried with fewer rows; for a"
                                + " single row that large, raise `maxResultBuffer` in `jdbc.url`.")
                .definition();
    }

    public static ConnectionSettings from(AbstractConfig config) {
        JdbcUrl url = url(config);
        return new ConnectionSettings(
                url,
                Syntax.TEXT.find(config, DRIVER_CLASS).orElseGet(() -> usualDriver(url)),
                PATHS.find(config, DRIVER_PATH).orElse(List.of()),
                Syntax.TEXT.find(config, USERNAME),
                Optional.ofNullable(config.getPassword(PASSWORD)),
                Syntax.DURATION.get(config, QUERY_TIMEOUT),
                Syntax.WHOLE_NUMBER.get(config, MAX_RETRIES),
                Syntax.WHOLE_NUMBER.get(config, FETCH_SIZE));
    }

    private static JdbcUrl url(AbstractConfig config) {
        Optional<String> url = Passwords.find(config, URL).map(Password::value);
        List<String> hosts = Syntax.LIST.get(config, HOST);
        Optional<String> instance = Syntax.TEXT.find(config, INSTANCE);
        if (url.isPresent()) {
            if (!hosts.isEmpty() || instance.isPresent()) {
                throw new InvalidSetting(
                        URL, "It replaces " + HOST + " and " + INSTANCE + ". Set it or them, not both.");
            }
            return JdbcUrl.parse(url.get(), Syntax.WHOLE_NUMBER.get(config, PORT));
        }
        if (hosts.isEmpty()) {
            throw new InvalidSetting(HOST, "It is required, unless " + URL + " is set.");
        }
        List<String> servers = JdbcUrl.servers(HOST, hosts, Syntax.WHOLE_NUMBER.get(config, PORT));
        return JdbcUrl.jethro(
                servers, instance.orElseThrow(() -> new InvalidSetting(INSTANCE, "It is required with " + HOST + ".")));
    }

    private static String usualDriver(JdbcUrl url) {
        return DriverSetup.of(url.dialect())
                .driverClass()
                .orElseThrow(() -> new InvalidSetting(DRIVER_CLASS, "It is required for this kind of " + URL + "."));
    }

    /** A short timeout and no retries, because a REST caller waits for the validation. */
    public ConnectionSettings forValidation() {
        return new ConnectionSettings(
                url, driverClass, driverPath, username, password, Duration.ofSeconds(10), 0, fetchSize);
    }

    /** A driver's message without the secrets that it may repeat. */
    String redact(String message) {
        String safe = url.redact(message);
        return password.map(Password::value)
                .filter(secret -> !secret.isEmpty())
                .map(secret -> safe.replace(secret, Password.HIDDEN))
                .orElse(safe);
    }
}
