package io.headrace.jethro.database;

import io.headrace.ingest.settings.InvalidSetting;
import io.headrace.jethro.sql.SqlDialect;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.common.config.types.Password;

/** A JDBC URL. Only the driver sees all of it; everything else gets its servers and database, which hold no secret. */
public final class JdbcUrl {
    static final int JETHRO_PORT = 9111;
    static final int LOWEST_PORT = 1024;
    static final int HIGHEST_PORT = 65_535;

    private static final Pattern SERVER = Pattern.compile("([\\w.-]++)(?::(\\d{1,5}))?");
    private static final Pattern JETHRO = Pattern.compile("(?i)jdbc:JethroData://([^/]++)/([^/?;]++)/?");
    private static final Pattern ADDRESS =
            Pattern.compile("jdbc:[\\w:]++//([\\w.:,\\[\\]-]++)(?:/([\\w./:~-]*+))?(?:[?;].*)?");
    private static final Pattern SECRET = Pattern.compile("(?i)(?:password|pwd|secret|token)=([^&;]++)");

    private static final Pattern ACCOUNT = Pattern.compile("//(?:[^=]*|[^/;?]*)@");

    private final String text;
    private final String servers;
    private final String database;

    private JdbcUrl(String text, String servers, String database) {
        this.text = text;
        this.servers = servers;
        this.database = database;
    }

    static JdbcUrl jethro(List<String> servers, String instance) {
        String hosts = String.join(";", servers);
        return new JdbcUrl("jdbc:JethroData://" + hosts + "/" + instance, hosts, instance);
    }

    static JdbcUrl parse(String text, int jethroPort) {
        String key = ConnectionSettings.URL;
        if (!text.regionMatches(true, 0, "jdbc:", 0, "jdbc:".length())) {
            throw new InvalidSetting(key, "It must start with jdbc:, as in jdbc:postgresql://host:5432/database.");
        }
        if (ACCOUNT.matcher(text).find()) {
            throw new InvalidSetting(
                    key,
                    "Drivers log a user:password@ that they cannot read. Move the account to "
                            + ConnectionSettings.USERNAME + " and " + ConnectionSettings.PASSWORD + ".");
        }
        if (SqlDialect.ofUrl(text) == SqlDialect.JETHRO) {
            Matcher parts = JETHRO.matcher(text);
            if (!parts.matches() || text.contains("=")) {
                throw new InvalidSetting(
                        key,
                        "It must look like jdbc:JethroData://host:9111/instance."
                                + " Jethro's driver takes no parameters in its URL.");
            }
            return jethro(servers(key, List.of(parts.group(1).split("\\s*[;,]\\s*")), jethroPort), parts.group(2));
        }
        Matcher address = ADDRESS.matcher(text);
        return address.matches()
                ? new JdbcUrl(text, address.group(1), address.group(2) == null ? "" : address.group(2))
                : new JdbcUrl(text, "localhost", "");
    }

    /** Each host with its port, refusing what Jethro's driver would refuse obscurely. */
    static List<String> servers(String key, List<String> hosts, int defaultPort) {
        List<String> servers = hosts.stream()
                .map(host -> server(key, host, defaultPort))
                .distinct()
                .toList();
        if (servers.size() > 1
                && servers.stream().anyMatch(s -> s.startsWith("localhost:") || s.startsWith("127.0.0.1:"))) {
            throw new InvalidSetting(
                    key,
                    "It lists this machine as localhost beside other hosts, which Jethro's driver refuses. Use its name.");
        }
        return servers;
    }

    private static String server(String key, String host, int defaultPort) {
        Matcher parts = SERVER.matcher(host);
        if (!parts.matches()) {
            throw new InvalidSetting(
                    key,
                    "It takes host names or IPv4 addresses, each with an optional :port." + " A whole URL goes in "
                            + ConnectionSettings.URL + ".");
        }
        int port = parts.group(2) == null ? defaultPort : Integer.parseInt(parts.group(2));
        if (port < LOWEST_PORT || port > HIGHEST_PORT) {
            throw new InvalidSetting(key, "Jethro's driver takes ports from 1024 to 65535.");
        }
        return parts.group(1).toLowerCase(Locale.ROOT) + ":" + port;
    }

    public SqlDialect dialect() {
        return SqlDialect.ofUrl(text);
    }

    public DatasetNames datasetNames(Optional<String> username) {
        return DatasetNames.of(text, username);
    }

    /** The instance or database; empty if the URL names none. */
    public String database() {
        return database;
    }

    String forDriver() {
        return text;
    }

    String redact(String message) {
        String safe = message.replace(text, toString());
        for (Matcher secret = SECRET.matcher(text); secret.find(); ) {
            safe = safe.replace(secret.group(1), Password.HIDDEN);
        }
        return safe;
    }

    @Override
    public String toString() {
        return servers + "/" + database;
    }
}
