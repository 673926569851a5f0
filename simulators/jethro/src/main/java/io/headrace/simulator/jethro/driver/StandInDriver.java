package io.headrace.simulator.jethro.driver;

import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.logging.Logger;

/** Behaves as version 3.9 of Jethro's driver does, defects included. It needs nothing but the JDK. */
public class StandInDriver implements Driver {
    private static final String PREFIX = "jdbc:JethroData://";

    @Override
    public Connection connect(String url, Properties properties) throws SQLException {
        if (!url.startsWith(PREFIX)) {
            throw new SQLException("Invalid URL: " + url);
        }
        Login login;
        try {
            String[] hostsAndInstance = url.substring(PREFIX.length()).split("/", 2);
            login = new Login(
                    hosts(hostsAndInstance[0]),
                    hostsAndInstance[1],
                    Objects.requireNonNull(properties.getProperty("user")),
                    Objects.requireNonNull(properties.getProperty("password")));
        } catch (RuntimeException e) {
            throw new SQLException(e);
        }
        return new Session(login).as(Connection.class);
    }

    private static List<InetSocketAddress> hosts(String list) throws SQLException {
        String[] entries = list.split(";", -1);
        List<InetSocketAddress> hosts = new ArrayList<>();
        for (String entry : entries) {
            String[] parts = entry.split(":", -1);
            var host = InetSocketAddress.createUnresolved(parts[0], Integer.parseInt(parts[1]));
            boolean local = List.of("localhost", "127.0.0.1").contains(parts[0]);
            if (host.getPort() < 1024 || hosts.contains(host) || (local && entries.length > 1)) {
                throw new SQLException("Invalid host: " + entry);
            }
            hosts.add(host);
        }
        return hosts;
    }

    @Override
    public boolean acceptsURL(String url) {
        return true;
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(String url, Properties properties) {
        return new DriverPropertyInfo[0];
    }

    @Override
    public int getMajorVersion() {
        return 3;
    }

    @Override
    public int getMinorVersion() {
        return 9;
    }

    @Override
    public boolean jdbcCompliant() {
        return false;
    }

    @Override
    public Logger getParentLogger() {
        return Logger.getGlobal();
    }
}
