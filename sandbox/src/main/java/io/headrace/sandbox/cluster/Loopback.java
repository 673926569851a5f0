package io.headrace.sandbox.cluster;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;

/** The only address that the sandbox listens on. */
public final class Loopback {
    public static final String HOST = "127.0.0.1";

    // Below the ephemeral range, so that no outgoing connection takes a port before its server binds it.
    private static final int LAST_PORT = 32_000;
    private static final AtomicInteger NEXT_PORT =
            new AtomicInteger(ThreadLocalRandom.current().nextInt(12_000, 30_000));

    private Loopback() {}

    public static int freePort() throws IOException {
        while (true) {
            int port = NEXT_PORT.getAndIncrement();
            try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
                return socket.getLocalPort();
            } catch (IOException taken) {
                if (port >= LAST_PORT) {
                    throw taken;
                }
            }
        }
    }
}
