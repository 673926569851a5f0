package com.jethrodata;

import io.headrace.simulator.jethro.driver.StandInDriver;
import java.sql.DriverManager;
import java.sql.SQLException;

/** The stand-in under the vendor's class name, so that a configuration differs from a real one only in its jar. */
public final class JethroDriver extends StandInDriver {
    static {
        try {
            DriverManager.registerDriver(new JethroDriver());
        } catch (SQLException e) {
            throw new ExceptionInInitializerError(e);
        }
    }
}
