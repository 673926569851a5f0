package io.headrace.jethro.database;

import static io.headrace.jethro.database.ConnectionSettings.DRIVER_CLASS;
import static io.headrace.jethro.database.ConnectionSettings.DRIVER_PATH;

import io.headrace.ingest.settings.InvalidSetting;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Loads drivers by name. DriverManager is avoided, as Jethro's driver claims every URL and logs those of others. */
final class Drivers {
    /** A driver registers itself for good, so a loader per task would leak. */
    private static final Map<List<Path>, ClassLoader> LOADERS = new ConcurrentHashMap<>();

    private Drivers() {}

    static Driver load(ConnectionSettings settings) {
        String name = settings.driverClass();
        try {
            ClassLoader loader =
                    settings.driverPath().isEmpty() ? Drivers.class.getClassLoader() : loaderOf(settings.driverPath());
            return Class.forName(name, true, loader)
                    .asSubclass(Driver.class)
                    .getDeclaredConstructor()
                    .newInstance();
        } catch (ClassNotFoundException e) {
            throw new InvalidSetting(
                    DRIVER_PATH,
                    "It leads to no class " + name + ". Headrace ships no JDBC driver:"
                            + " copy the driver's jar to every worker and set " + DRIVER_PATH + " to it."
                            + " A Jethro server has jethro-jdbc-<version>-standalone.jar in its jdbc folder.");
        } catch (IOException | LinkageError e) {
            throw new InvalidSetting(DRIVER_PATH, "It must hold the driver and every jar it needs: " + e);
        } catch (ReflectiveOperationException | ClassCastException e) {
            throw new InvalidSetting(DRIVER_CLASS, name + " is not a JDBC driver that can be created: " + e);
        }
    }

    private static ClassLoader loaderOf(List<Path> places) throws IOException {
        List<Path> entries = new ArrayList<>();
        for (Path place : places) {
            if (!Files.isReadable(place)) {
                throw new InvalidSetting(DRIVER_PATH, "This worker cannot read " + place + ". Copy the driver there.");
            }
            entries.add(place);
            if (Files.isDirectory(place)) {
                try (Stream<Path> files = Files.list(place)) {
                    files.filter(file -> file.toString().endsWith(".jar"))
                            .sorted()
                            .forEach(entries::add);
                }
            }
        }
        List<URL> urls = new ArrayList<>();
        for (Path entry : entries) {
            urls.add(entry.toUri().toURL());
        }
        return LOADERS.computeIfAbsent(entries, unused -> new DriverLoader(urls));
    }

    /** Sees the JDK and the driver's jars, less the class that makes the Log4j in Jethro's driver exploitable. */
    private static final class DriverLoader extends URLClassLoader {
        DriverLoader(List<URL> urls) {
            super("jdbc-driver", urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (name.equals("org.apache.logging.log4j.core.lookup.JndiLookup")) {
                throw new ClassNotFoundException(name);
            }
            return super.findClass(name);
        }
    }
}
