package io.headrace.ingest.settings;

import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.Importance;
import org.apache.kafka.common.config.ConfigDef.Validator;
import org.apache.kafka.common.config.ConfigException;
import org.jspecify.annotations.Nullable;

/** Adds settings to one group of a {@link ConfigDef}, in order, each with a display name and help. */
public final class SettingGroup {
    private final ConfigDef definition;
    private final String name;

    private SettingGroup(ConfigDef definition, String name) {
        this.definition = definition;
        this.name = name;
    }

    public static SettingGroup in(ConfigDef definition, String name) {
        return new SettingGroup(definition, name);
    }

    public SettingGroup required(String key, Syntax<?> syntax, String displayName, String help) {
        Validator present = ConfigDef.LambdaValidator.with(
                (unused, value) -> {
                    if (isBlank(value)) {
                        throw new ConfigException(key + " is required. " + help);
                    }
                    syntax.ensureValid(key, value);
                },
                syntax::toString);
        return add(key, ConfigDef.Type.STRING, ConfigDef.NO_DEFAULT_VALUE, present, displayName, help);
    }

    /** A setting with no default, for which blank means absent. Read it with {@link Syntax#find}. */
    public SettingGroup optional(String key, Syntax<?> syntax, String displayName, String help) {
        Validator blankOrValid = ConfigDef.LambdaValidator.with(
                (unused, value) -> syntax.ensureValid(key, isBlank(value) ? null : value), syntax::toString);
        return add(key, ConfigDef.Type.STRING, null, blankOrValid, displayName, help);
    }

    public SettingGroup defaulted(String key, Syntax<?> syntax, String byDefault, String displayName, String help) {
        return add(key, ConfigDef.Type.STRING, byDefault, syntax, displayName, help);
    }

    /** An optional secret. Read it with {@link Passwords#find}. */
    public SettingGroup secret(String key, String displayName, String help) {
        return add(key, ConfigDef.Type.PASSWORD, null, null, displayName, help);
    }

    public SettingGroup flag(String key, boolean byDefault, String displayName, String help) {
        return add(key, ConfigDef.Type.BOOLEAN, byDefault, null, displayName, help);
    }

    /** Read it with {@link Syntax#WHOLE_NUMBER}. */
    public SettingGroup integer(String key, int byDefault, int min, int max, String displayName, String help) {
        return defaulted(key, Syntax.wholeNumber(min, max), Integer.toString(byDefault), displayName, help);
    }

    /** Any other kind of setting. */
    public SettingGroup add(
            String key,
            ConfigDef.Type type,
            @Nullable Object byDefault,
            @Nullable Validator validator,
            String displayName,
            String help) {
        Importance importance = ConfigDef.NO_DEFAULT_VALUE.equals(byDefault) ? Importance.HIGH : Importance.MEDIUM;
        int order = definition.names().size() + 1;
        definition.define(
                key, type, byDefault, validator, importance, help, name, order, ConfigDef.Width.MEDIUM, displayName);
        return this;
    }

    /** Goes on with another group of the same definition. */
    public SettingGroup group(String nextName) {
        return in(definition, nextName);
    }

    public ConfigDef definition() {
        return definition;
    }

    private static boolean isBlank(@Nullable Object value) {
        return value == null || value.toString().isBlank();
    }
}
