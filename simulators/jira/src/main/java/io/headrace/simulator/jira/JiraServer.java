package io.headrace.simulator.jira;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import javax.net.ssl.SSLServerSocket;

/**
 * HTTP/1.1 over a socket, a thread for each connection. The JDK's server would not do: it overwrites the Date header
 * with the machine's time, and cannot tell when a client gives up on a stalled body.
 */
public final class JiraServer implements AutoCloseable {
    private final ServerSocket listener;
    private final Function<Request, Response> handler;
    private final String url;
    private final Set<Socket> connections = ConcurrentHashMap.newKeySet();
    private final List<Runnable> closers = new CopyOnWriteArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "jira-simulator");
        thread.setDaemon(true);
        return thread;
    });

    JiraServer(ServerSocket listener, String contextPath, Function<Request, Response> handler) throws IOException {
        this.listener = listener;
        this.handler = handler;
        InetAddress address = listener.getInetAddress();
        String host = address.isAnyLocalAddress() ? InetAddress.getLocalHost().getHostName() : address.getHostAddress();
        url = (listener instanceof SSLServerSocket ? "https://" : "http://") + host + ":" + listener.getLocalPort()
                + contextPath;
    }

    JiraServer start() {
        threads.execute(this::accept);
        return this;
    }

    void onClose(Runnable closer) {
        closers.add(closer);
    }

    /** The site's address, with its context path. */
    public String url() {
        return url;
    }

    public int port() {
        return listener.getLocalPort();
    }

    @Override
    public void close() {
        try {
            listener.close();
            for (Socket connection : connections) {
                connection.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            threads.shutdownNow();
            closers.forEach(Runnable::run);
        }
    }

    private void accept() {
        try {
            Socket connection = listener.accept();
            threads.execute(this::accept);
            converse(connection);
        } catch (IOException e) {
            if (!listener.isClosed()) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private void converse(Socket connection) {
        connections.add(connection);
        try (connection) {
            connection.setTcpNoDelay(true);
            InputStream in = new BufferedInputStream(connection.getInputStream());
            OutputStream out = new BufferedOutputStream(connection.getOutputStream(), 1 << 16);
            boolean open = !listener.isClosed();
            while (open) {
                Request request = read(in);
                Response response = handler.apply(request);
                write(response, out);
                if (response.ending() == Response.Ending.STALLED) {
                    in.transferTo(OutputStream.nullOutputStream());
                }
                open = response.ending() == Response.Ending.COMPLETE
                        && !request.header("Connection").equalsIgnoreCase("close");
            }
        } catch (IOException e) {
            // The client hung up, which is how every conversation ends.
        } finally {
            connections.remove(connection);
        }
    }

    private static Request read(InputStream in) throws IOException {
        String[] start = line(in).split(" ", 3);
        if (start.length < 3) {
            throw new IOException("Not an HTTP request");
        }
        Map<String, String> headers = new HashMap<>();
        for (String line = line(in); !line.isEmpty(); line = line(in)) {
            String[] header = line.split(":", 2);
            headers.put(header[0].toLowerCase(Locale.ROOT), header[header.length - 1].strip());
        }
        byte[] body = in.readNBytes(Integer.parseInt(headers.getOrDefault("content-length", "0")));
        return new Request(start[0], start[1], headers, new String(body, UTF_8));
    }

    private static String line(InputStream in) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int c = in.read(); c != '\n'; c = in.read()) {
            if (c < 0) {
                throw new EOFException();
            }
            line.append((char) c);
        }
        return line.toString().strip();
    }

    private static void write(Response response, OutputStream out) throws IOException {
        StringBuilder head = new StringBuilder(
                "HTTP/1.1 " + response.status() + " \r\nContent-Length: " + response.length() + "\r\n");
        response.headers()
                .forEach((name, value) ->
                        head.append(name).append(": ").append(value).append("\r\n"));
        out.write(head.append("\r\n").toString().getBytes(ISO_8859_1));
        response.content().transferTo(out);
        out.flush();
    }
}
