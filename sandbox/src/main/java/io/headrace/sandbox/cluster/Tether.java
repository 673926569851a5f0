package io.headrace.sandbox.cluster;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.rmi.registry.LocateRegistry;
import java.rmi.server.RMIServerSocketFactory;
import java.util.Arrays;
import java.util.Map;
import javax.management.remote.JMXConnectorServerFactory;
import javax.management.remote.JMXServiceURL;
import javax.management.remote.rmi.RMIConnectorServer;

/**
 * The main class of every child JVM: runs the real one, and halts when the parent is gone, however it went. It is
 * copied alone to the child's class path, so it may use nothing but the JDK.
 */
public final class Tether {
    static final String JMX_PORT = "headrace.jmx.port";

    private Tether() {}

    public static void main(String[] arguments) throws ReflectiveOperationException, IOException {
        Thread watcher = new Thread(Tether::haltWhenInputEnds, "tether");
        watcher.setDaemon(true);
        watcher.start();
        Integer jmxPort = Integer.getInteger(JMX_PORT);
        if (jmxPort != null) {
            serveJmx(jmxPort);
        }
        Object rest = Arrays.copyOfRange(arguments, 1, arguments.length);
        Class.forName(arguments[0]).getMethod("main", String[].class).invoke(null, rest);
    }

    static JMXServiceURL jmxUrl(int port) throws IOException {
        return new JMXServiceURL("service:jmx:rmi://127.0.0.1:%1$d/jndi/rmi://127.0.0.1:%1$d/jmxrmi".formatted(port));
    }

    private static void haltWhenInputEnds() {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            System.err.println("Lost the parent process: " + e);
        }
        Runtime.getRuntime().halt(1);
    }

    // The JDK's own agent would also open a port on every interface.
    @SuppressWarnings("BanJNDI") // The address is the registry created here.
    private static void serveJmx(int port) throws IOException {
        System.setProperty("java.rmi.server.hostname", "127.0.0.1");
        RMIServerSocketFactory sockets = any -> new ServerSocket(port, 0, InetAddress.getLoopbackAddress());
        LocateRegistry.createRegistry(port, null, sockets);
        JMXConnectorServerFactory.newJMXConnectorServer(
                        jmxUrl(port),
                        Map.of(RMIConnectorServer.RMI_SERVER_SOCKET_FACTORY_ATTRIBUTE, sockets),
                        ManagementFactory.getPlatformMBeanServer())
                .start();
    }
}
