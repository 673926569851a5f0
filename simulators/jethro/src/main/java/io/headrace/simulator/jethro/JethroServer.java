package io.headrace.simulator.jethro;

import io.headrace.simulator.jethro.wire.Wire;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.h2.jdbcx.JdbcDataSource;

/** A stand-in for a Jethro server on loopback: H2 behind Jethro's grammar, reached over TCP by the stand-in driver. */
public final class JethroServer implements AutoCloseable {
    public static final String HOST = "127.0.0.1";
    public static final String INSTANCE = "demo";
    public static final String USER = "jethro";
    public static final String PASSWORD = "stand-in-password";
    private static final int SAMPLE_ROWS_PER_INSERT = 100_000;

    private final ServerSocket listener = new ServerSocket();
    private final JdbcDataSource engine = new JdbcDataSource();
    private final ExecutorService threads = Executors.newCachedThreadPool(work -> {
        var thread = new Thread(work, "jethro-server");
        thread.setDaemon(true);
        return thread;
    });
    private final Set<Socket> clients = ConcurrentHashMap.newKeySet();
    private final Queue<Fault> faults = new ConcurrentLinkedQueue<>();
    private final Queue<String> statements = new ConcurrentLinkedQueue<>();
    private volatile int rowsPerSecond;

    private JethroServer(int port) throws IOException {
        // The in-memory file system keeps rows packed, so that ten million fit.
        engine.setURL("jdbc:h2:memFS:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1;DATABASE_TO_LOWER=TRUE"
                + ";LAZY_QUERY_EXECUTION=TRUE;OPTIMIZE_REUSE_RESULTS=FALSE;MAX_MEMORY_ROWS=1000000;TRACE_LEVEL_FILE=0"
                + ";TIME ZONE=UTC;NON_KEYWORDS=DAY,HOUR,KEY,MONTH,USER,VALUE,YEAR");
        listener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 256);
        threads.execute(this::accept);
    }

    /** Starts an empty server on a free port. */
    public static JethroServer start() {
        return start(0);
    }

    public static JethroServer start(int port) {
        try {
            return new JethroServer(port);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The jar that holds the stand-in driver, for {@code jdbc.driver.path}. */
    public static Path driverPath() {
        return Path.of(URI.create(JethroServer.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString()));
    }

    public int port() {
        return listener.getLocalPort();
    }

    public String url() {
        return "jdbc:JethroData://" + HOST + ":" + port() + "/" + INSTANCE;
    }

    /** A connection to H2 itself, past the grammar, the log and the faults. */
    public Connection backDoor() throws SQLException {
        return engine.getConnection();
    }

    /** Runs H2's own SQL, in the place of Jethro's bulk loader. */
    public JethroServer load(String... commands) {
        try (Connection connection = backDoor();
                Statement statement = connection.createStatement()) {
            for (String command : commands) {
                statement.execute(command);
            }
            return this;
        } catch (SQLException e) {
            throw new IllegalArgumentException(e);
        }
    }

    /** Creates a table of Jethro's six types with ids from 1. Every tenth row has no quantity. */
    public JethroServer loadSample(String table, long rows) {
        load("CREATE TABLE " + table + " (id BIGINT PRIMARY KEY, quantity INTEGER, discount REAL,"
                + " amount DOUBLE PRECISION, product VARCHAR, sold_at TIMESTAMP(6))");
        for (long first = 1; first <= rows; first += SAMPLE_ROWS_PER_INSERT) {
            load("INSERT INTO " + table + " SELECT n, NULLIF(MOD(n, 10), 0), MOD(n, 4) / CAST(8 AS REAL),"
                    + " MOD(n * 7919, 100000) / CAST(100 AS DOUBLE PRECISION), 'Product ' || MOD(n, 997),"
                    + " DATEADD(MICROSECOND, n * 1000003, TIMESTAMP '2026-01-01 00:00:00')"
                    + " FROM SYSTEM_RANGE(" + first + ", " + Math.min(rows, first + SAMPLE_ROWS_PER_INSERT - 1)
                    + ") r(n)");
        }
        return this;
    }

    /** Caps what each connection delivers from its next query on. Zero lifts the cap. */
    public JethroServer capRowsPerSecond(int rows) {
        rowsPerSecond = rows;
        return this;
    }

    public Fault inject(Fault fault) {
        faults.add(fault);
        return fault;
    }

    /** Every statement received so far, in order. */
    public List<String> statements() {
        return List.copyOf(statements);
    }

    public int runningQueries() {
        return clients.size();
    }

    @Override
    public void close() {
        try {
            listener.close();
            for (Socket client : clients) {
                client.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        load("DROP ALL OBJECTS DELETE FILES", "SHUTDOWN");
    }

    private void accept() {
        try {
            while (true) {
                Socket client = listener.accept();
                clients.add(client);
                threads.execute(() -> serve(client));
            }
        } catch (IOException closed) {
            threads.shutdown();
        }
    }

    private void serve(Socket client) {
        try (client) {
            var in = new DataInputStream(new BufferedInputStream(client.getInputStream()));
            var out = new DataOutputStream(new BufferedOutputStream(client.getOutputStream(), 65_536));
            try {
                answer(client, in, out);
            } catch (SQLException e) {
                out.write(Wire.ERROR);
                out.writeInt(e.getErrorCode());
                Wire.writeText(out, String.valueOf(e.getMessage()));
            }
            out.flush();
        } catch (IOException ignored) {
            // The client left, or a fault dropped it.
        } finally {
            clients.remove(client);
        }
    }

    private void answer(Socket client, DataInputStream in, DataOutputStream out) throws IOException, SQLException {
        String instance = Wire.readText(in);
        List<String> account = List.of(Wire.readText(in), Wire.readText(in));
        String sql = Wire.readText(in);
        statements.add(sql);
        if (!instance.equals(INSTANCE)) {
            throw new SQLException("Unknown instance " + instance);
        }
        if (!account.equals(List.of(USER, PASSWORD))) {
            throw new SQLException("Wrong user name or password");
        }
        Fault fault =
                faults.stream().filter(each -> each.claims(sql)).findFirst().orElse(Fault.NONE);
        client.setSoLinger(fault.kind == Fault.Kind.RESET, 0);
        try (Connection connection = backDoor();
                Statement statement = connection.createStatement()) {
            var hungUp = CompletableFuture.runAsync(() -> cancelOnHangUp(in, statement), threads);
            new Answer(out, fault, rowsPerSecond, hungUp).give(statement, sql);
        }
    }

    private static void cancelOnHangUp(DataInputStream in, Statement statement) {
        try {
            if (in.read() < 0) {
                statement.cancel();
            }
        } catch (IOException | SQLException ignored) {
            // The statement has ended already.
        }
    }
}
