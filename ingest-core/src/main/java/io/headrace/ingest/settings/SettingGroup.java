package io.headrace.ingest.settings;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.ConfigKey;
import org.apache.kafka.common.config.ConfigDef.Importance;
import org.apache.kafka.common.config.ConfigDef.Validator;
import org.apache.kafka.common.config.ConfigException;
import org.jspecify.annotations.Nullable;

/**
 * Adds settings to one group of a {@link ConfigDef}, in order, each with a display name and help. For a Connect UI, a
 * choice or flag lists its values. A required setting is of high importance, one that only tunes a default is of low
 * importance, and the rest are in between.
 */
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
        return add(
                key, ConfigDef.Type.STRING, ConfigDef.NO_DEFAULT_VALUE, present, syntax.choices(), displayName, help);
    }

    /** A setting with no default, for which blank means absent. Read it with {@link Syntax#find}. */
    public SettingGroup optional(String key, Syntax<?> syntax, String displayName, String help) {
        Validator blankOrValid = ConfigDef.LambdaValidator.with(
                (unused, value) -> syntax.ensureValid(key, isBlank(value) ? null : value), syntax::toString);
        List<String> choices = new ArrayList<>(syntax.choices());
        if (!choices.isEmpty()) {
            choices.add(0, "");
        }
        return add(key, ConfigDef.Type.STRING, null, blankOrValid, choices, displayName, help);
    }

    public SettingGroup defaulted(String key, Syntax<?> syntax, String byDefault, String displayName, String help) {
        return add(key, ConfigDef.Type.STRING, byDefault, syntax, syntax.choices(), displayName, help);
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
        return add(
                key,
                type,
                byDefault,
                validator,
                type == ConfigDef.Type.BOOLEAN ? List.of(true, false) : List.of(),
                displayName,
                help);
    }

    private SettingGroup add(
            String key,
            ConfigDef.Type type,
            @Nullable Object byDefault,
            @Nullable Validator validator,
            List<?> choices,
            String displayName,
            String help) {
        Importance importance = Importance.MEDIUM;
        if (ConfigDef.NO_DEFAULT_VALUE.equals(byDefault)) {
            importance = Importance.HIGH;
        } else if (byDefault != null && choices.isEmpty()) {
            importance = Importance.LOW;
        }
        int order = definition.names().size() + 1;
        definition.define(
                key,
                type,
                byDefault,
                validator,
                importance,
                help,
                name,
                order,
                ConfigDef.Width.MEDIUM,
                displayName,
                choices.isEmpty() ? null : new Choices(List.copyOf(choices)));
        return this;
    }

    /** Gives settings that are already defined another importance. */
    public static void rank(ConfigDef definition, Importance importance, Collection<String> keys) {
        keys.forEach(key -> redefine(definition, key, importance, defined(definition, key).documentation));
    }

    /** Adds what a connector has to say to the help of a shared setting. */
    public static void extendHelp(ConfigDef definition, String key, String more) {
        ConfigKey old = defined(definition, key);
        redefine(definition, key, old.importance, old.documentation + " " + more);
    }

    private static void redefine(ConfigDef definition, String key, Importance importance, String help) {
        ConfigKey old = defined(definition, key);
        ConfigDef alone = new ConfigDef()
                .define(
                        key,
                        old.type,
                        old.defaultValue,
                        old.validator,
                        importance,
                        help,
                        old.group,
                        old.orderInGroup,
                        old.width,
                        old.displayName,
                        old.recommender);
        definition.configKeys().putAll(alone.configKeys());
    }

    private static ConfigKey defined(ConfigDef definition, String key) {
        return Objects.requireNonNull(definition.configKeys().get(key), key);
    }

    private record Choices(List<Object> values) implements ConfigDef.Recommender {
        /** A copy, since Connect may change the list. */
        @Override
        public List<Object> validValues(String key, Map<String, Object> parsed) {
            return new ArrayList<>(values);
        }

        @Override
        public boolean visible(String key, Map<String, Object> parsed) {
            return true;
        }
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
