package io.headrace.jira.domain;

import static java.util.stream.Collectors.joining;

import io.headrace.domain.Column;
import io.headrace.domain.Entity;
import io.headrace.ingest.testing.Reference;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class DomainPageTest {
    @Test
    void thePageListsEveryColumn() throws IOException {
        Path page = Path.of(System.getProperty("headrace.root"), "docs", "domain-layer.md");
        String text = Files.readString(page);

        Reference.check(
                page,
                text.substring(0, text.indexOf("\n### Tickets\n"))
                        + section("Tickets", Entity.Category.TICKETS)
                        + section("Code hosting", Entity.Category.CODE_HOSTING)
                        + section("DevOps", Entity.Category.DEVOPS)
                        + section("Links to code", Entity.Category.CROSS_DOMAIN) + "<!-- end -->\n");
    }

    private static String section(String title, Entity.Category category) {
        return Arrays.stream(Entity.values())
                .filter(entity -> entity.category() == category)
                .map(entity -> "| `%s` | %s |\n"
                        .formatted(
                                entity.table(),
                                entity.columns().stream()
                                        .map(DomainPageTest::describe)
                                        .collect(joining(", "))))
                .collect(joining("", "\n### " + title + "\n\n| Table | Columns |\n|---|---|\n", ""));
    }

    private static String describe(Column column) {
        String name = column.key() ? "**`" + column.name() + "`**" : "`" + column.name() + "`";
        if (column.references() != null) {
            return name + " → " + column.references().table();
        }
        return column.type() == Column.Type.TEXT
                ? name
                : name + " " + column.type().name().toLowerCase(Locale.ROOT);
    }
}
