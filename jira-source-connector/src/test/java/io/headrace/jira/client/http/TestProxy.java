package io.headrace.jira.client.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** An HTTP proxy with basic authentication, which leads to one port on loopback whatever is asked for. */
final class TestProxy implements AutoCloseable {
    final List<String> requestLines = new CopyOnWriteArrayList<>();
    private final ServerSocket listener = new ServerSocket(0, 10, InetAddress.getLoopbackAddress());
    private final String expected;
    private final int targetPort;

    TestProxy(String user, String password, int targetPort) throws IOException {
        this.expected = "Proxy-Authorization: " + okhttp3.Credentials.basic(user, password) + "\r\n";
        this.targetPort = targetPort;
        inBackground(() -> {
            while (true) {
                Socket client = listener.accept();
                inBackground(() -> serve(client));
            }
        });
    }

    String address() {
        return "127.0.0.1:" + listener.getLocalPort();
    }

    private void serve(Socket client) throws IOException {
        try (client) {
            String head = head(client.getInputStream());
            requestLines.add(head.substring(0, head.indexOf('\r')));
            if (!head.contains(expected)) {
                write(client, "HTTP/1.1 407 No\r\nProxy-Authenticate: Basic\r\nContent-Length: 0\r\n\r\n");
                return;
            }
            try (Socket target = new Socket(InetAddress.getLoopbackAddress(), targetPort)) {
                if (head.startsWith("CONNECT")) {
                    write(client, "HTTP/1.1 200 OK\r\n\r\n");
                } else {
                    write(
                            target,
                            head.replaceFirst("http://[^/]+", "")
                                    .replace(expected, "")
                                    .replace("Keep-Alive", "close"));
                }
                inBackground(() -> {
                    try (target) {
                        // Without a tunnel, a connection carries one GET and then ends.
                        if (head.startsWith("CONNECT")) {
                            client.getInputStream().transferTo(target.getOutputStream());
                        } else {
                            client.getInputStream().skipNBytes(1);
                        }
                    }
                });
                target.getInputStream().transferTo(client.getOutputStream());
            }
        }
    }

    private static String head(InputStream input) throws IOException {
        StringBuilder head = new StringBuilder();
        while (head.indexOf("\r\n\r\n") < 0) {
            int next = input.read();
            if (next < 0) {
                throw new IOException("Closed");
            }
            head.append((char) next);
        }
        return head.toString();
    }

    private static void write(Socket socket, String text) throws IOException {
        socket.getOutputStream().write(text.getBytes(ISO_8859_1));
    }

    private static void inBackground(Work work) {
        Thread thread = new Thread(() -> {
            try {
                work.run();
            } catch (IOException closed) {
                // Either side hanging up ends the work.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    private interface Work {
        void run() throws IOException;
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
