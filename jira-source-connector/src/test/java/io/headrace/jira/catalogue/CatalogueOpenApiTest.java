package io.headrace.jira.catalogue;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.objects.Catalogue;
import io.headrace.jira.objects.CatalogueObject;
import io.headrace.jira.objects.Endpoint.Embedded;
import io.headrace.jira.objects.Endpoint.Request;
import io.headrace.jira.objects.JiraList;
import io.headrace.jira.objects.LogObjects;
import io.headrace.jira.objects.Paging;
import io.headrace.jira.objects.ProjectObjects;
import io.headrace.jira.table.Column;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Checks the catalogue against Atlassian's description of Jira Cloud. */
class CatalogueOpenApiTest {
    private static OpenApi api;

    @BeforeAll
    static void readDescriptions() throws IOException {
        api = new OpenApi();
    }

    static Stream<Named<CatalogueObject>> objects() {
        // Service Management has a description of its own, which is not among the recorded ones.
        return Catalogue.OBJECTS.stream()
                .filter(object ->
                        lineage(object.source()).noneMatch(request -> request.paging() == Paging.SERVICE_DESK))
                .map(object -> Named.of(object.name(), object));
    }

    @ParameterizedTest
    @MethodSource("objects")
    void everyEndpointAndParameterExists(CatalogueObject object) {
        lineage(object.source()).flatMap(CatalogueOpenApiTest::withAlternatives).forEach(this::assertDescribed);
    }

    @Test
    void soDoThoseThatListAProjectsIssues() {
        assertDescribed((Request) ProjectObjects.ISSUES.cloud());
    }

    @ParameterizedTest
    @MethodSource("objects")
    void theScopesNamedAreEnough(CatalogueObject object) {
        List<String> needed = lineage(object.source())
                .flatMap(request ->
                        api.operation(request.path()).path("security").valueStream())
                .flatMap(scheme -> scheme.path("OAuth2").valueStream())
                .map(JsonNode::asText)
                .toList();

        assertThat(object.access().scopes()).containsAll(needed);
    }

    @ParameterizedTest
    @MethodSource("objects")
    void everyColumnsPathExists(CatalogueObject object) {
        // The description's one example of an epic lacks the key, which recorded replies have.
        List<Column> columns = object.table().columns().stream()
                .filter(column ->
                        !(object.name().equals("epics") && column.name().equals("key")))
                .toList();

        assertPathsExist(columns, "", object.source());
    }

    @Test
    void aPathThatJiraLacksIsNoticed() {
        JiraList projects = Catalogue.source("projects");

        assertThat(has(projects, "lead.displayName")).isTrue();
        assertThat(has(projects, "lead.nickname")).isFalse();
        assertThat(has(Catalogue.source("sprints"), "velocity")).isFalse();
    }

    private void assertDescribed(Request asDeclared) {
        boolean log = List.of(Paging.AUDIT_OFFSET, Paging.FEED).contains(asDeclared.paging());
        Request request = log ? LogObjects.since(asDeclared, Instant.EPOCH) : asDeclared;
        JsonNode operation = api.operation(request.path());
        List<String> sent = new ArrayList<>(request.parameters().keySet());
        sent.addAll(pagingParameters(request.paging()));

        assertThat(operation.isObject()).as(request.path()).isTrue();
        assertThat(operation.path("parameters").findValuesAsText("name"))
                .as(request.path())
                .containsAll(sent);
        assertThat(api.replyHas(request.path(), request.rows().replace('/', '.')))
                .as(request.rows())
                .isTrue();
        if (request.parameters().get("expand") instanceof String expansions) {
            for (String expansion : expansions.split(",", -1)) {
                assertThat(operation.path("parameters").toString())
                        .as(request.path())
                        .contains("`" + expansion + "`");
            }
        }
    }

    private static List<String> pagingParameters(Paging paging) {
        return switch (paging) {
            case NONE, OMITTED_IF_EMPTY, OBJECT, MAP, LINKS, FEED -> List.of();
            case SERVICE_DESK -> List.of("start");
            case OFFSET -> List.of("startAt");
            case ISSUE_TOKEN -> List.of("nextPageToken", "jql");
            case ISSUE_OFFSET -> List.of("startAt", "jql");
            case AUDIT_OFFSET -> List.of("offset");
            case PAGE_NUMBER, CURSOR, USER_SEARCH, GROUP_SEARCH, AUDIT_CURSOR ->
                throw new AssertionError(paging + " is Data Center's");
        };
    }

    private static void assertPathsExist(List<Column> columns, String prefix, JiraList source) {
        for (Column column : columns) {
            for (String path :
                    column.cloudPath().map(all -> all.split("\\|", -1)).orElse(new String[0])) {
                assertThat(has(source, prefix + path))
                        .as("%s at %s", column.name(), prefix + path)
                        .isTrue();
                column.nested().ifPresent(table -> assertPathsExist(table.columns(), prefix + path + "[].", source));
            }
        }
    }

    /** Whether the items of a list have a value at a column's path. */
    private static boolean has(JiraList source, String path) {
        if (path.startsWith("/")) {
            JiraList parent = source.cloud().parent().orElseThrow();
            String prefix = "/" + parent.noun() + ".";
            return has(parent, path.startsWith(prefix) ? path.substring(prefix.length()) : path);
        }
        if (source.cloud() instanceof Embedded embedded) {
            String pointer = embedded.pointer();
            return has(embedded.source(), pointer.isEmpty() ? path : pointer.substring(1) + "[]." + path);
        }
        Request request = (Request) source.cloud();
        String rows = request.rows().replace('/', '.');
        if (request.paging() == Paging.LINKS) {
            return List.of("id", "name").contains(path) && api.replyHas(request.path(), "{}");
        }
        String item = request.paging() == Paging.OBJECT ? "" : rows + (request.paging() == Paging.MAP ? "{}" : "[]");
        return api.replyHas(request.path(), item + "." + path);
    }

    private static Stream<Request> lineage(JiraList source) {
        Stream<Request> own = source.cloud() instanceof Request request ? Stream.of(request) : Stream.empty();
        return Stream.concat(own, source.cloud().parent().stream().flatMap(CatalogueOpenApiTest::lineage));
    }

    private static Stream<Request> withAlternatives(Request request) {
        return Stream.of(request, request.fallback(), request.supplement()).filter(Objects::nonNull);
    }
}
