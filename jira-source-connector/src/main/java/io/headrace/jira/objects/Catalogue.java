package io.headrace.jira.objects;

import io.headrace.jira.stream.KnownStream;
import io.headrace.jira.stream.KnownStream.Kind;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Every object that no issue owns. */
public final class Catalogue {
    /** The ids of each project's issues within the filter: a list with no stream. */
    public static final String PROJECT_ISSUES = "project_issues";

    /** In the order in which a round reads them, which leaves the long lists to the end. */
    public static final List<CatalogueObject> OBJECTS = Stream.of(
                    WorkflowObjects.ALL,
                    AdministrationObjects.ALL,
                    SharedObjects.ALL,
                    FieldObjects.ALL,
                    ProjectObjects.ALL,
                    ServiceDeskObjects.ALL,
                    PeopleObjects.ALL,
                    LogObjects.ALL,
                    AgileObjects.ALL)
            .flatMap(List::stream)
            .toList();

    /** These and the one that rests on a private API. */
    public static final List<CatalogueObject> WITH_PRIVATE = Stream.concat(
                    OBJECTS.stream(), Stream.of(ReportObjects.SPRINT_REPORTS))
            .toList();

    private Catalogue() {}

    public static List<KnownStream> knownStreams() {
        return WITH_PRIVATE.stream()
                .map(object -> new KnownStream(object.name(), kindOf(object)))
                .toList();
    }

    private static Kind kindOf(CatalogueObject object) {
        if (object.isLog()) {
            return Kind.LOG;
        }
        return OBJECTS.contains(object) ? Kind.MIRROR : Kind.MIRROR_OPT_IN;
    }

    public static Optional<CatalogueObject> find(String name) {
        return WITH_PRIVATE.stream()
                .filter(object -> object.name().equals(name))
                .findFirst();
    }

    public static JiraList source(String name) {
        return name.equals(PROJECT_ISSUES)
                ? ProjectObjects.ISSUES
                : find(name)
                        .orElseThrow(() -> new IllegalArgumentException("The catalogue has no stream " + name))
                        .source();
    }
}
