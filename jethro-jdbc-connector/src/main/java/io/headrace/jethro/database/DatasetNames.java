package io.headrace.jethro.database;

import static java.util.stream.Collectors.joining;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * How OpenLineage names a database and its tables. Nothing else of the URL is kept, since it may hold secrets.
 *
 * @param catalog empty if the URL names none
 * @param schema of a table that a query names alone; empty if there is none, or it is not known
 */
public record DatasetNames(String namespace, String catalog, String schema) {
    private static final String HOST = "(?<host>\\[[\\w:.%]++]|[\\w.-]*+)";
    private static final Pattern DRIVER =
            Pattern.compile("(?is)jdbc:(?:jtds:|aws-wrapper:|p6spy:|otel:)?([\\w+-]++):(.*)");
    private static final Pattern SERVER = Pattern.compile("(?s)(?:[\\w-]++:)*+//" + HOST
            + "(?:\\\\[\\w$]++)?(?::(?<port>\\d++))?(?:[,;][\\w.:\\[\\]-]++(?=[,;/]))*+(?:/(?<path>[\\w./~$%-]*+))?");
    private static final Pattern ORACLE = Pattern.compile("(?i)(?:tcps?:)?(?://)?" + HOST
            + "(?:,[\\w.-]++)*+(?::(?<port>\\d++))?[^/?:]*+(?::\\d++)?(?:[:/](?<path>[\\w.$#-]++))?");
    private static final Map<String, String> SCHEMES = Map.of(
            "jethrodata",
            "jethro",
            "postgresql",
            "postgres",
            "mariadb",
            "mysql",
            "sqlserver",
            "mssql",
            "hive2",
            "hive");
    private static final Map<String, String> PORTS = Map.of(
            "postgres",
            "5432",
            "mysql",
            "3306",
            "mssql",
            "1433",
            "oracle",
            "1521",
            "db2",
            "50000",
            "h2",
            "9092",
            "derby",
            "1527",
            "hive",
            "10000",
            "redshift",
            "5439",
            "teradata",
            "1025");
    private static final Set<String> EMBEDDED = Set.of("sqlite", "duckdb", "h2", "derby", "hsqldb");
    private static final Set<String> WITHOUT_SCHEMAS = Set.of("mysql", "hive", "teradata", "clickhouse");

    static DatasetNames of(String url, Optional<String> username) {
        Matcher driver = DRIVER.matcher(url);
        if (!driver.matches()) {
            return new DatasetNames("jdbc", "", "");
        }
        String name = driver.group(1).toLowerCase(Locale.ROOT);
        String scheme = SCHEMES.getOrDefault(name, name);
        // Oracle's URL may have an account before its address.
        String rest = scheme.equals("oracle")
                ? driver.group(2).substring(driver.group(2).lastIndexOf('@') + 1)
                : driver.group(2);
        String schema = usualSchema(scheme, rest, username.or(() -> option(rest, "user")));
        Matcher server = (scheme.equals("oracle") ? ORACLE : SERVER).matcher(rest);
        boolean remote = server.lookingAt() && (!scheme.equals("oracle") || url.contains("@"));
        if (!remote && EMBEDDED.contains(scheme)) {
            return new DatasetNames(scheme + ":" + rest.split("[?;]", -1)[0], "", schema);
        }
        Function<String, Optional<String>> part = group ->
                Optional.ofNullable(remote ? server.group(group) : null).filter(text -> !text.isEmpty());
        String host =
                option(rest, "host|serverName").or(() -> part.apply("host")).orElse("localhost");
        String port = part.apply("port")
                .or(() -> option(rest, "port|portNumber|dbs_port"))
                .or(() -> Optional.ofNullable(PORTS.get(scheme)))
                .map(number -> ":" + number)
                .orElse("");
        String catalog = option(rest, "databaseName|database|service_name|sid")
                .or(() -> part.apply("path"))
                // As in jdbc:postgresql:sales, which is on this machine.
                .or(() -> Optional.of(rest.split("\\?", -1)[0]).filter(text -> !remote && text.matches("\\w++")))
                .orElse("");
        String namespace = scheme + "://" + host.toLowerCase(Locale.ROOT) + port;
        return WITHOUT_SCHEMAS.contains(scheme)
                ? new DatasetNames(namespace, "", catalog)
                : new DatasetNames(namespace, catalog, schema);
    }

    private static String usualSchema(String scheme, String address, Optional<String> username) {
        return option(address, "currentSchema|schema").orElseGet(() -> switch (scheme) {
            case "jethro" -> "def_schema";
            case "postgres", "redshift", "h2" -> "public";
            case "mssql" -> "dbo";
            case "duckdb" -> "main";
            case "oracle", "db2" -> username.orElse("").toLowerCase(Locale.ROOT);
            default -> "";
        });
    }

    private static Optional<String> option(String address, String names) {
        // A value in braces is skipped whole: it may be a password that looks like options.
        Matcher option = Pattern.compile("(?i)[?&;:(,/]\\s*+(?:" + names + ")\\s*+=\\s*+\\{?([\\w.$#-]++)")
                .matcher(address.replaceAll("(?i)password=\\{(?:[^}]|}})*+}", ""));
        return option.find() ? Optional.of(option.group(1)) : Optional.empty();
    }

    /** The full name of a table, given as a query names it: alone, with its schema, or with its catalog too. */
    public String table(String name) {
        long dots = name.chars().filter(c -> c == '.').count();
        return Stream.of(dots < 2 ? catalog : "", dots < 1 ? schema : "", name)
                .filter(part -> !part.isEmpty())
                .collect(joining("."));
    }
}
