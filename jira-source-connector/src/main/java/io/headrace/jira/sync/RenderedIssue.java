package io.headrace.jira.sync;

import io.headrace.jira.issue.Families;
import io.headrace.jira.issue.Family;
import io.headrace.jira.issue.FieldCatalog;
import io.headrace.jira.issue.OwnedStream;
import io.headrace.jira.search.Gap;
import io.headrace.jira.stream.RowWarnings;
import io.headrace.jira.table.RowStream;
import io.headrace.mirror.row.Row;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * An issue's rows, and what is missing from them.
 *
 * @param gaps the lists that Jira did not serve in full, each with the problem
 * @param partial the streams that have several rows made from such a list, each with that list
 */
record RenderedIssue(Family family, Map<Gap, String> gaps, Map<RowStream, Gap> partial) {
    static RenderedIssue of(Family family, Map<Gap, String> gaps, FieldCatalog catalog) {
        if (gaps.isEmpty()) {
            return new RenderedIssue(family, gaps, Map.of());
        }
        List<String> warnings = gaps.keySet().stream().map(Gap::warning).toList();
        Map<RowStream, List<Row>> rows = new LinkedHashMap<>(family.rows());
        Map<RowStream, Gap> partial = new HashMap<>();
        family.rows().forEach((stream, own) -> {
            if (stream.name().equals(Families.ISSUES)) {
                rows.put(
                        stream,
                        own.stream().map(row -> RowWarnings.add(row, warnings)).toList());
            } else if (stream instanceof OwnedStream owned && !owned.isOnePerIssue()) {
                gaps.keySet().stream()
                        .filter(gap -> gap.affects(owned.needs(catalog)))
                        .findFirst()
                        .ifPresent(gap -> partial.put(stream, gap));
            }
        });
        return new RenderedIssue(
                new Family(
                        family.id(),
                        family.key(),
                        family.created(),
                        family.updated(),
                        rows,
                        Stream.concat(family.warnings().stream(), warnings.stream())
                                .toList(),
                        family.withheld()),
                gaps,
                partial);
    }

    long id() {
        return family.id();
    }

    Instant updated() {
        return Objects.requireNonNullElse(family.updated(), Instant.EPOCH);
    }

    List<String> problems() {
        return gaps.entrySet().stream()
                .map(gap -> gap.getKey().warning() + ": " + gap.getValue())
                .toList();
    }
}
