package io.headrace.jira.catalogue;

import io.headrace.jira.stream.KnownStream;
import io.headrace.jira.stream.KnownStream.Kind;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Every object that no issue owns. */
public final class Catalogue {
    /** In the order in which a round reads them, which leaves the long lists to the end. */
    static final List<CatalogueObject> OBJECTS = Stream.of(
                    WorkflowObjects.ALL,
                    AdministrationObjects.ALL,
                    SharedObjects.ALL,
                    FieldObjects.ALL,
                    ProjectObjects.ALL,
                    PeopleObjects.ALL,
                    LogObjects.ALL,
                    AgileObjects.ALL)
            .flatMap(List::stream)
            .toList();

    private Catalogue() {}

    public static List<KnownStream> knownStreams() {
        return OBJECTS.stream()
                .map(object -> new KnownStream(object.name(), object.isLog() ? Kind.LOG : Kind.MIRROR))
                .toList();
    }

    static Optional<CatalogueObject> find(String name) {
        return OBJECTS.stream().filter(object -> object.name().equals(name)).findFirst();
    }

    static Source source(String name) {
        return name.equals(Lists.PROJECT_ISSUES)
                ? ProjectObjects.ISSUES
                : find(name)
                        .orElseThrow(() -> new IllegalArgumentException("The catalogue has no stream " + name))
                        .source();
    }
}
