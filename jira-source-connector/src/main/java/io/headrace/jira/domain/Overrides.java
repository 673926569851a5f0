package io.headrace.jira.domain;

import io.headrace.ingest.settings.Syntax;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.kafka.common.config.ConfigException;
import org.jspecify.annotations.Nullable;

/** Standard values by Jira's names, whatever their letter case and spacing. */
public final class Overrides {
    private static final Pattern SPACES = Pattern.compile("\\s++");

    private final Map<String, String> values = new TreeMap<>();

    Overrides(Map<String, String> byName) {
        byName.forEach(this::put);
    }

    static <E extends Enum<E>> Syntax<Overrides> syntax(Class<E> standard, String example) {
        Syntax<E> choice = Syntax.choice(standard);
        return Syntax.LIST.map(items -> {
            Overrides overrides = new Overrides(Map.of());
            for (String item : items) {
                // A name may hold either sign, but a standard value holds neither.
                int sign = Math.max(item.lastIndexOf('='), item.lastIndexOf(':'));
                if (sign < 1) {
                    throw new IllegalArgumentException("'" + item + "' is not a pair such as " + example
                            + ". Put quotes around a whole pair whose name has a comma.");
                }
                String value = item.substring(sign + 1);
                try {
                    overrides.put(
                            item.substring(0, sign), choice.parse(item, value).name());
                } catch (ConfigException notStandard) {
                    throw new IllegalArgumentException(
                            "'" + value.strip() + "' in '" + item + "' is not " + choice + ".", notStandard);
                }
            }
            return overrides;
        });
    }

    /** The spelling in which names are compared. */
    static String fold(String name) {
        String spaced = SPACES.matcher(name.strip()).replaceAll(" ");
        return spaced.replace(" /", "/").replace("/ ", "/").replace('’', '\'').toLowerCase(Locale.ROOT);
    }

    @Nullable
    String find(@Nullable String name) {
        return name == null || values.isEmpty() ? null : values.get(fold(name));
    }

    Set<String> names() {
        return Set.copyOf(values.keySet());
    }

    /** In a fixed order, for a stream's shape. */
    List<String> pairs() {
        return values.entrySet().stream().map(Object::toString).toList();
    }

    private void put(String name, String value) {
        String other = values.put(fold(name), value);
        if (other != null && !other.equals(value)) {
            throw new IllegalArgumentException(
                    "'" + name.strip() + "' is given as both " + other + " and " + value + ". Keep one.");
        }
    }
}
