package io.headrace.ingest.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.ConfigKey;

/** Reference pages generated from the code. */
public final class Reference {
    private Reference() {}

    /** A Markdown section and table for each group of settings. */
    public static String markdown(ConfigDef definition) {
        StringBuilder page = new StringBuilder();
        for (String group : definition.groups()) {
            page.append("\n## ")
                    .append(group)
                    .append("\n\n| Setting | Type | Default | Meaning |\n|---|---|---|---|\n");
            definition.configKeys().values().stream()
                    .filter(key -> group.equals(key.group) && !key.internalConfig)
                    .forEach(key -> page.append("| `%s` | %s | %s | %s |\n"
                            .formatted(key.name, cell(type(key)), cell(byDefault(key)), cell(key.documentation))));
        }
        return page.toString();
    }

    /** Fails unless the page holds this text. With {@code -Dheadrace.docs.write=true} it writes the page instead. */
    public static void check(Path page, String generated) throws IOException {
        if (Boolean.getBoolean("headrace.docs.write")) {
            Files.createDirectories(page.toAbsolutePath().getParent());
            Files.writeString(page, generated);
        } else if (!Files.exists(page) || !Files.readString(page).equals(generated)) {
            throw new IllegalStateException(page + " is out of date. Run this test with -Dheadrace.docs.write=true.");
        }
    }

    /** The same for the part of a page between {@code <!-- generated: name -->} and {@code <!-- end -->}. */
    public static void checkPart(Path page, String name, String generated) throws IOException {
        String text = Files.readString(page);
        String marker = "<!-- generated: " + name + " -->\n";
        int start = text.indexOf(marker);
        int end = text.indexOf("<!-- end -->", start);
        if (start < 0 || end < 0) {
            throw new IllegalStateException(page + " has no generated part named " + name + ".");
        }
        check(page, text.substring(0, start) + marker + "\n" + generated + "\n" + text.substring(end));
    }

    private static String type(ConfigKey key) {
        if (key.type == ConfigDef.Type.STRING && key.validator != null) {
            return key.validator.toString();
        }
        return key.type.name().toLowerCase(Locale.ROOT);
    }

    private static String byDefault(ConfigKey key) {
        if (!key.hasDefault()) {
            return "required";
        }
        return key.defaultValue == null || key.defaultValue.equals("") ? "" : "`" + key.defaultValue + "`";
    }

    private static String cell(String text) {
        return text.replace("|", "\\|").replace('\n', ' ');
    }
}
