package io.headrace.simulator.jethro.driver;

import io.headrace.simulator.jethro.wire.Wire;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One query on a socket of its own, which has no read timeout. No error carries an SQLState. */
final class Exchange implements AutoCloseable {
    private static final int CONNECT_TIMEOUT_MILLIS = 20_000;

    record Column(String label, int type) {}

    /** The start of a reply, and the stream that its rows follow on. */
    record Reply(List<Column> columns, DataInputStream in) {}

    private final Login login;
    private volatile Socket socket = new Socket();
    private volatile boolean cancelled;

    Exchange(Login login) {
        this.login = login;
    }

    static void startThread(String role, Runnable work) {
        var thread = new Thread(work, "jethro-driver-" + role);
        thread.setDaemon(false);
        thread.start();
    }

    Reply send(String sql) throws SQLException {
        try {
            while (true) {
                connect();
                var out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
                for (String text : List.of(login.instance(), login.user(), login.password(), sql)) {
                    Wire.writeText(out, text);
                }
                out.flush();
                var in = new DataInputStream(new BufferedInputStream(socket.getInputStream(), 65_536));
                int frame = in.readByte();
                if (frame == Wire.COLUMNS) {
                    return new Reply(columns(in), in);
                }
                SQLException refusal = frame == Wire.ERROR ? error(in) : null;
                close();
                if (refusal != null) {
                    throw new SQLException("Query failed.", refusal);
                }
            }
        } catch (IOException e) {
            close();
            throw cancelled ? lost() : new SQLException("Query failed.", e);
        }
    }

    /** The next row, or null after the last. */
    @Nullable
    Object @Nullable [] read(Reply reply) throws SQLException {
        try {
            int frame = reply.in().readByte();
            if (frame == Wire.END) {
                return null;
            }
            if (frame == Wire.ERROR) {
                throw error(reply.in());
            }
            @Nullable Object[] row = new Object[reply.columns().size()];
            for (int i = 0; i < row.length; i++) {
                row[i] = Wire.readCell(reply.in(), reply.columns().get(i).type());
            }
            return row;
        } catch (IOException e) {
            if (cancelled) {
                awaitInterrupt();
            }
            throw lost();
        }
    }

    /** A cancel can discard the message that would wake the reader, and here it always does. */
    private static void awaitInterrupt() {
        while (!Thread.interrupted()) {
            LockSupport.park();
        }
    }

    void cancel() {
        cancelled = true;
        close();
    }

    @Override
    public void close() {
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void connect() throws SQLException, IOException {
        for (InetSocketAddress host : login.hosts()) {
            var next = new Socket();
            // An option makes the JDK open the socket now. Opened by connect, it would outlive a cancel just before.
            next.setSoTimeout(0);
            socket = next;
            if (cancelled) {
                close();
                throw lost();
            }
            try {
                socket.connect(new InetSocketAddress(host.getHostString(), host.getPort()), CONNECT_TIMEOUT_MILLIS);
                return;
            } catch (IOException unreachable) {
                close();
            }
        }
        throw new SQLException("Query failed. Can't connect to any server.");
    }

    private SQLException lost() {
        return new SQLException(cancelled ? "Query has been canceled" : "Connection with server was lost");
    }

    private static SQLException error(DataInputStream in) throws IOException {
        int code = in.readInt();
        return new SQLException(Wire.readText(in), null, code);
    }

    private static List<Column> columns(DataInputStream in) throws IOException {
        List<Column> columns = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            columns.add(new Column(Wire.readText(in), in.readInt()));
        }
        return columns;
    }
}
