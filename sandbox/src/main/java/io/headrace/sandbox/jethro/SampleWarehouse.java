package io.headrace.sandbox.jethro;

import io.headrace.simulator.jethro.JethroServer;
import java.util.Map;

/** A stand-in for Jethro with the table {@code sales}, which the files in {@code config/} read. */
public record SampleWarehouse(JethroServer server) implements AutoCloseable {
    public static SampleWarehouse start(int rows) {
        return new SampleWarehouse(JethroServer.start().loadSample("sales", rows));
    }

    /** Replaces the address, the password and the driver of a configuration. */
    public Map<String, String> pointHere(Map<String, String> config) {
        config.put("jethro.host", JethroServer.HOST);
        config.put("jethro.port", Integer.toString(server.port()));
        config.put("jethro.password", JethroServer.PASSWORD);
        config.put("jdbc.driver.path", JethroServer.driverPath().toString());
        return config;
    }

    @Override
    public void close() {
        server.close();
    }
}
