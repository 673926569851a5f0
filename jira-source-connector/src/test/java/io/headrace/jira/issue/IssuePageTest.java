package io.headrace.jira.issue;

import io.headrace.ingest.testing.Reference;
import io.headrace.jira.table.Column;
import io.headrace.jira.table.ColumnTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class IssuePageTest {
    private static final String GENERATED_PART = "\n## Fields\n";

    @Test
    void thePageListsEveryField() throws IOException {
        Path page = Path.of(System.getProperty("headrace.root"), "docs", "issues.md");
        String text = Files.readString(page);
        Map<String, List<Column>> structs = new LinkedHashMap<>();
        collect("Issue", TestIssues.everyStream().streams().get(Families.ISSUES).columns(), structs);

        StringBuilder expected = new StringBuilder(text.substring(0, text.indexOf(GENERATED_PART)))
                .append(GENERATED_PART)
                .append("\nGenerated from the code. Structs are named `io.headrace.jira.<heading>`.\n");
        structs.forEach((name, columns) -> expected.append("\n### " + name + "\n\n" + ColumnTable.markdown(columns)));

        Reference.check(page, expected + "<!-- end -->\n");
    }

    private static void collect(String name, List<Column> columns, Map<String, List<Column>> structs) {
        structs.putIfAbsent(name, columns);
        columns.forEach(column -> column.nested().ifPresent(table -> collect(table.name(), table.columns(), structs)));
    }
}
