package io.headrace.sandbox.jira;

import io.headrace.simulator.jira.Catalogue;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Changes versions and components of its own among a few states, so that a change is often undone. It moves on to new
 * ones as it goes, so that no later change mends a wrong row by chance.
 */
final class CatalogueEditor {
    private static final int IN_PLAY = 12;
    private static final int PROJECTS = 5;

    private final Catalogue catalogue;
    private final SplittableRandom random;
    private final List<Row> rows = new ArrayList<>();

    private record Row(Kind kind, long id) {}

    CatalogueEditor(JiraSimulator jira, long seed) {
        catalogue = jira.catalogue();
        random = new SplittableRandom(seed);
        while (rows.size() < IN_PLAY) {
            moveOn();
        }
    }

    void moveOn() {
        for (Kind kind : List.of(Kind.VERSIONS, Kind.COMPONENTS)) {
            long project =
                    catalogue.list(Kind.PROJECTS).get(random.nextInt(PROJECTS)).id();
            rows.add(new Row(kind, catalogue.add(kind, "A", project)));
        }
    }

    void changeOne() {
        change(rows.get(rows.size() - 1 - random.nextInt(IN_PLAY)));
    }

    void changeAll() {
        rows.subList(rows.size() - IN_PLAY, rows.size()).forEach(this::change);
    }

    private void change(Row row) {
        if (random.nextInt(3) == 0) {
            catalogue.remove(row.kind(), row.id());
        } else {
            catalogue.restore(row.kind(), row.id());
            catalogue.rename(row.kind(), row.id(), random.nextBoolean() ? "A" : "B");
        }
    }
}
