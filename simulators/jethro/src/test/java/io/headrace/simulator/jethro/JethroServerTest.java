package io.headrace.simulator.jethro;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.jethrodata.JethroDriver;
import io.headrace.simulator.jethro.Fault.Kind;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.Calendar;
import java.util.Properties;
import java.util.TimeZone;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JethroServerTest {
    private static final JethroServer SERVER = JethroServer.start().loadSample("sales", 50);
    private static Connection connection;

    @BeforeAll
    static void signIn() throws SQLException {
        connection = connect(SERVER.url(), JethroServer.PASSWORD);
    }

    @AfterAll
    static void stop() throws SQLException {
        connection.close();
        SERVER.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT 1",
                "WITH s AS (SELECT id FROM sales) SELECT id FROM s",
                "SELECT id FROM sales ORDER BY id NULLS FIRST",
                "SELECT id FROM sales WHERE (id, quantity) > (1, 2)",
                "SELECT id FROM sales WHERE TRUE",
                "SELECT RANK() OVER (ORDER BY id) FROM sales",
                "SELECT id % 2 FROM sales",
                "SELECT id FROM sales WHERE sold_at > TIMESTAMP '2026-01-01 00:00:00'",
                "SELECT id FROM sales WHERE amount > 1.0E3",
                "SELECT id FROM sales WHERE product = 'a\\b'",
                "SELECT id FROM sales -- all",
                "SELECT id FROM sales;",
                "SELECT id FROM sales FETCH FIRST 1 ROW ONLY",
                "SELECT a.id FROM sales a, sales b",
                "SELECT a.id FROM sales a JOIN (SELECT id FROM sales) b ON a.id < b.id",
                "SELECT a.id FROM sales a JOIN sales b ON a.id = b.id",
                "SELECT id FROM (SELECT id FROM sales) WHERE id = 1",
                "DELETE FROM sales"
            })
    void rejectsSqlOutsideTheGrammar(String sql) {
        assertThatThrownBy(() -> count(sql))
                .isInstanceOfSatisfying(
                        SQLException.class, e -> assertThat(e.getSQLState()).isNull())
                .cause()
                .hasMessageStartingWith("Syntax error");
    }

    @Test
    void runsTheDialect() throws SQLException {
        assertThat(count("SELECT q.id::STRING, CAST(1.5 AS FLOAT) FROM (SELECT * FROM sales) q"
                        + " WHERE sold_at > '2026-01-01' AND id IN (1, 2, 3) ORDER BY q.id LIMIT 5 OFFSET 1"))
                .isEqualTo(2);
    }

    @Test
    void ignoresUpdatesAndRowLimits() throws SQLException {
        try (Statement statement = connection.createStatement()) {
            assertThat(statement.executeUpdate("TRUNCATE TABLE sales")).isZero();
            statement.setMaxRows(1);
            assertThat(count(statement.executeQuery("SELECT id FROM sales"))).isEqualTo(50);
        }
    }

    @Test
    void bindsTextUnescaped() throws SQLException {
        try (var statement = connection.prepareStatement("SELECT id FROM sales WHERE product = ?")) {
            statement.setString(1, "O'Hara");
            assertThatThrownBy(statement::executeQuery).isInstanceOf(SQLException.class);
        }
    }

    @Test
    void readsTimestampsRightOnlyWithoutACalendar() throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(
                        "SELECT '2026-07-01 12:00:00.123456'::TIMESTAMP, '1450-06-01'::TIMESTAMP FROM sales")) {
            assertThat(rows.next()).isTrue();
            var newYork = Calendar.getInstance(TimeZone.getTimeZone("America/New_York"));
            assertThat(rows.getTimestamp(1).toInstant()).isEqualTo("2026-07-01T12:00:00.123456Z");
            assertThat(rows.getTimestamp(1, newYork).toInstant()).isEqualTo("2026-07-01T07:00:00.123Z");
            assertThat(rows.getTimestamp(2).toInstant()).isEqualTo("1450-06-10T00:00:00Z");
            assertThatThrownBy(() -> rows.getObject(1, LocalDateTime.class)).isInstanceOf(SQLException.class);
        }
    }

    @Test
    void reportsFaultsAsTheDriverDoes() throws SQLException {
        SERVER.inject(new Fault(Kind.CUT, "cut").afterRows(3));
        SERVER.inject(new Fault(Kind.FAIL, "late").afterRows(3));
        SERVER.inject(new Fault(Kind.BUSY, "busy").times(5));

        assertThatThrownBy(() -> count("SELECT id cut FROM sales")).hasMessage("Connection with server was lost");
        assertThatThrownBy(() -> count("SELECT id late FROM sales")).hasMessage("Simulated failure");
        assertThat(count("SELECT id busy FROM sales")).isEqualTo(50);
        assertThat(SERVER.statements()).filteredOn(sql -> sql.contains("busy")).hasSize(6);
    }

    @Test
    void cancellingEndsAHeldQuery() throws SQLException {
        Fault held = SERVER.inject(new Fault(Kind.HOLD_BEFORE, "held"));
        try (Statement statement = connection.createStatement()) {
            var query = new FutureTask<>(() -> statement.execute("SELECT id held FROM sales"));
            new Thread(query).start();
            await().atMost(Duration.ofMinutes(2)).until(held::reached);
            statement.cancel();
            assertThatThrownBy(query::get).cause().hasMessage("Query has been canceled");
        }
        await().atMost(Duration.ofMinutes(2)).until(() -> SERVER.runningQueries() == 0);
    }

    @Test
    void refusesBadLogins() {
        assertThatThrownBy(() -> connect(SERVER.url(), "wrong")).hasMessageStartingWith("Error from server");
        assertThatThrownBy(() -> connect(SERVER.url() + "?a=b", JethroServer.PASSWORD))
                .hasMessageContaining("demo?a=b");
        assertThatThrownBy(() -> connect("jdbc:JethroData://127.0.0.1/demo", JethroServer.PASSWORD))
                .hasCauseInstanceOf(ArrayIndexOutOfBoundsException.class);
    }

    private static Connection connect(String url, String password) throws SQLException {
        var account = new Properties();
        account.setProperty("user", JethroServer.USER);
        account.setProperty("password", password);
        return new JethroDriver().connect(url, account);
    }

    private static int count(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            return count(statement.executeQuery(sql));
        }
    }

    private static int count(ResultSet rows) throws SQLException {
        try (rows) {
            int count = 0;
            while (rows.next()) {
                count++;
            }
            return count;
        }
    }
}
