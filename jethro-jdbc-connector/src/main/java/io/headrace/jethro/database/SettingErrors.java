package io.headrace.jethro.database;

import io.headrace.ingest.settings.InvalidSetting;
import java.util.function.Supplier;

/** Turns SQL that cannot be written, or that the database rejects, into an error of the setting that it came from. */
public final class SettingErrors {
    private SettingErrors() {}

    public static <T> T attribute(String key, Supplier<T> work) {
        try {
            return work.get();
        } catch (IllegalArgumentException e) {
            throw new InvalidSetting(key, String.valueOf(e.getMessage()));
        } catch (DatabaseException e) {
            if (e.kind() == DatabaseException.Kind.REJECTED) {
                throw new InvalidSetting(key, "The database rejects it: " + e.getMessage());
            }
            throw e;
        }
    }
}
