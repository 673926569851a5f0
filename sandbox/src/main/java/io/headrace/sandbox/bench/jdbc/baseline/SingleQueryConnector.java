package io.headrace.sandbox.bench.jdbc.baseline;

import io.headrace.sandbox.bench.ceiling.OneTaskConnector;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.connect.connector.Task;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.source.SourceTask;
import org.jspecify.annotations.Nullable;

/**
 * The JDBC baseline: one task streams one unordered query of the sample table into the same values as ours. Like the
 * bulk mode of the JDBC source connectors it keeps no position, and it is spared their reading of metadata.
 */
public final class SingleQueryConnector extends OneTaskConnector {
    public static Map<String, String> config(String url, String user, Path driver, String table) {
        return Map.of(
                "connector.class",
                SingleQueryConnector.class.getName(),
                "url",
                url,
                "user",
                user,
                "driver",
                driver.toString(),
                "table",
                table);
    }

    @Override
    public Class<? extends Task> taskClass() {
        return Reader.class;
    }

    public static final class Reader extends SourceTask {
        private static final int BATCH = 2000;
        private static final Schema ROW = SchemaBuilder.struct()
                .field("id", Schema.OPTIONAL_INT64_SCHEMA)
                .field("quantity", Schema.OPTIONAL_INT32_SCHEMA)
                .field("discount", Schema.OPTIONAL_FLOAT32_SCHEMA)
                .field("amount", Schema.OPTIONAL_FLOAT64_SCHEMA)
                .field("product", Schema.OPTIONAL_STRING_SCHEMA)
                .field("sold_at", Schema.OPTIONAL_INT64_SCHEMA)
                .build();

        /** Kept, so that the warm-up's compiled driver serves the measured run. */
        private static final Map<String, Driver> DRIVERS = new ConcurrentHashMap<>();

        private final Map<String, String> partition = Map.of("query", "sample");
        private String topic = "";
        private @Nullable Connection connection;
        private @Nullable ResultSet rows;

        @Override
        public String version() {
            return "1";
        }

        @Override
        public void start(Map<String, String> settings) {
            topic = settings.get("topic.prefix") + "." + settings.get("table");
            var account = new Properties();
            account.setProperty("user", settings.get("user"));
            // Binary results, as ours has.
            account.setProperty("prepareThreshold", "-1");
            try {
                connection = DRIVERS.computeIfAbsent(Objects.requireNonNull(settings.get("driver")), Reader::load)
                        .connect(settings.get("url"), account);
                connection.setAutoCommit(false);
                Statement statement = connection.createStatement();
                statement.setFetchSize(BATCH);
                rows = statement.executeQuery("SELECT * FROM " + settings.get("table"));
            } catch (SQLException e) {
                throw new ConnectException(e);
            }
        }

        @Override
        public List<SourceRecord> poll() throws InterruptedException {
            List<SourceRecord> records = new ArrayList<>(BATCH);
            try {
                while (rows != null && records.size() < BATCH && rows.next()) {
                    records.add(new SourceRecord(partition, null, topic, ROW, row(rows)));
                }
            } catch (SQLException e) {
                throw new ConnectException(e);
            }
            if (records.isEmpty()) {
                Thread.sleep(100);
            }
            return records;
        }

        @Override
        public void stop() {
            try {
                if (connection != null) {
                    connection.close();
                }
            } catch (SQLException e) {
                throw new ConnectException(e);
            }
        }

        private static Struct row(ResultSet rows) throws SQLException {
            List<Field> fields = ROW.fields();
            var row = new Struct(ROW);
            for (int i = 0; i < fields.size() - 1; i++) {
                row.put(fields.get(i), rows.getObject(i + 1));
            }
            LocalDateTime time = rows.getObject(fields.size(), LocalDateTime.class);
            return row.put(
                    fields.get(fields.size() - 1),
                    time.toEpochSecond(ZoneOffset.UTC) * 1_000_000 + time.get(ChronoField.MICRO_OF_SECOND));
        }

        private static Driver load(String jar) {
            try {
                var loader = new URLClassLoader(
                        new URL[] {Path.of(jar).toUri().toURL()}, ClassLoader.getPlatformClassLoader());
                return loader.loadClass("org.postgresql.Driver")
                        .asSubclass(Driver.class)
                        .getConstructor()
                        .newInstance();
            } catch (IOException | ReflectiveOperationException e) {
                throw new ConnectException(e);
            }
        }
    }
}
