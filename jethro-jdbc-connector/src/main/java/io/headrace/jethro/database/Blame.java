package io.headrace.jethro.database;

import io.headrace.ingest.settings.InvalidSetting;
import java.util.function.Supplier;

/** Names the setting behind SQL that cannot be written, or that the database rejects. */
public final class Blame {
    private Blame() {}

    public static <T> T on(String key, Supplier<T> work) {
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
