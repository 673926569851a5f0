package io.headrace.jira.catalogue;

import static java.util.stream.Collectors.joining;

import io.headrace.domain.Entity;
import io.headrace.ingest.testing.Reference;
import io.headrace.jira.domain.EntityDocs;
import io.headrace.jira.domain.JiraDomain;
import io.headrace.jira.event.IssueEvents;
import io.headrace.jira.issue.Families;
import io.headrace.jira.issue.OwnedStream;
import io.headrace.jira.issue.RecordSettings;
import io.headrace.jira.link.DevelopmentPanel;
import io.headrace.jira.link.RemoteLinks;
import io.headrace.jira.objects.Access;
import io.headrace.jira.objects.Catalogue;
import io.headrace.jira.objects.CatalogueObject;
import io.headrace.jira.objects.Endpoint;
import io.headrace.jira.objects.Endpoint.Request;
import io.headrace.jira.objects.JiraList;
import io.headrace.jira.servicedesk.RequestStreams;
import io.headrace.jira.stream.KnownStream;
import io.headrace.jira.table.Column;
import io.headrace.jira.table.ColumnTable;
import io.headrace.jira.table.RowStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.junit.jupiter.api.Test;

class StreamReferenceTest {
    private static final String HEADING = "## Reference\n";
    private static final String BOTH = "Cloud and Data Center";
    private static final Map<String, String> FURTHER_PERMISSIONS = Map.of(
            "votes",
            " and View Voters and Watchers",
            "watchers",
            " and View Voters and Watchers",
            "development_commits",
            " and View Development Tools",
            "issue_transitions",
            " and Transition Issues");

    @Test
    void theReferenceIsCurrent() throws IOException {
        Path page = Path.of(System.getProperty("headrace.root"), "docs", "streams.md");
        String text = Files.readString(page);
        List<OwnedStream> others = new ArrayList<>(RequestStreams.all(RecordSettings.of(Map.of())));
        others.add(RemoteLinks.stream(RecordSettings.of(Map.of())));
        others.add(DevelopmentPanel.stream(RecordSettings.of(Map.of())));
        others.add(new IssueEvents(RecordSettings.of(Map.of()), Instant.EPOCH, InstantSource.system()));
        List<RowStream> owned = List.copyOf(
                new TreeMap<>(new Families(RecordSettings.of(Map.of()), "", name -> true, others).streams()).values());
        List<CatalogueObject> objects = Catalogue.WITH_PRIVATE.stream()
                .sorted(Comparator.comparing(CatalogueObject::name))
                .toList();

        Reference.check(
                page,
                text.substring(0, text.indexOf(HEADING))
                        + HEADING
                        + "\nGenerated from the code. Scopes are those of a scoped API token or OAuth on Cloud.\n"
                        + "\n## Streams that issues own\n\n"
                        + index(owned.stream().map(RowStream::name).toList())
                        + owned.stream().map(StreamReferenceTest::owned).collect(joining())
                        + "\n## The catalogue\n\n"
                        + index(objects.stream().map(CatalogueObject::name).toList())
                        + objects.stream().map(StreamReferenceTest::listed).collect(joining())
                        + domain() + "<!-- end -->\n");
    }

    private static String index(List<String> names) {
        return names.stream().map(name -> "[%s](#%s)".formatted(name, name)).collect(joining(", ", "", "\n"));
    }

    private static String owned(RowStream stream) {
        String permission = "Browse Projects" + FURTHER_PERMISSIONS.getOrDefault(stream.name(), "");
        Access access = stream.name().equals(DevelopmentPanel.NAME)
                ? Access.of(permission)
                : Access.of(permission, "read:jira-work");
        boolean isIssues = stream.name().equals(Families.ISSUES);
        return section(stream, access, BOTH)
                + (isIssues
                        ? "\nIts fields are in [the issue record](issues.md#fields).\n"
                        : columns(stream.columns()));
    }

    private static String listed(CatalogueObject object) {
        JiraList source = object.source();
        return section(
                        new ObjectStream(object, RecordSettings.of(Map.of()), name -> Optional.empty()),
                        object.access(),
                        source.dataCenter().isPresent() ? BOTH : "Cloud only")
                + "- Read from: " + endpoints(source) + "\n"
                + columns(object.table().columns());
    }

    private static String section(RowStream stream, Access access, String deployments) {
        return "\n### %s\n\n%s\n\n- Key: %s\n- Needs: %s%s\n- On: %s\n"
                .formatted(
                        stream.name(),
                        stream.doc(),
                        key(stream.keySchema()),
                        access.permission(),
                        access.scopes().isEmpty() ? "" : "; scopes " + code(access.scopes()),
                        deployments);
    }

    private static String endpoints(JiraList source) {
        String cloud = path(source.cloud(), JiraList::cloud);
        Optional<String> dataCenter = source.dataCenter()
                .map(endpoint -> path(endpoint, parent -> parent.dataCenter().orElseThrow()));
        return cloud
                + dataCenter
                        .filter(path -> !path.equals(cloud))
                        .map("; on Data Center "::concat)
                        .orElse("");
    }

    private static String path(Endpoint endpoint, Function<JiraList, Endpoint> ofParent) {
        return endpoint instanceof Request request
                ? "`" + request.path() + "`"
                : path(ofParent.apply(endpoint.parent().orElseThrow()), ofParent);
    }

    private static String columns(List<Column> columns) {
        StringBuilder text = new StringBuilder("\n" + ColumnTable.markdown(columns));
        List<String> cloudOnly = columns.stream()
                .filter(column -> column.dataCenterPath().isEmpty())
                .map(Column::name)
                .toList();
        if (!cloudOnly.isEmpty()) {
            text.append("\nData Center does not fill ").append(code(cloudOnly)).append(".\n");
        }
        columns.forEach(column -> column.nested()
                .ifPresent(table -> text.append("\n`" + table.name() + "`:\n" + columns(table.columns()))));
        return text.toString();
    }

    private static String domain() {
        return JiraDomain.known().stream()
                .map(KnownStream::name)
                .distinct()
                .sorted()
                .map(name -> Entity.named(name.substring("domain.".length())).orElseThrow())
                .map(entity -> "\n### %s\n\n%s\n\n- Key: %s\n- Columns: %s\n"
                        .formatted(
                                entity.stream(), EntityDocs.of(entity), domainKey(entity), key(entity.valueSchema())))
                .collect(joining("", """

                        ## The domain layer

                        These work on Cloud and Data Center with Browse Projects alone, and use boards and users where the account
                        may read them. [The domain layer](domain-layer.md) explains the columns.
                        """, ""));
    }

    private static String domainKey(Entity entity) {
        return entity == Entity.ISSUE_CHANGELOGS ? code(List.of("issue_id", "ordinal")) : key(entity.keySchema());
    }

    private static String key(Schema schema) {
        return code(schema.fields().stream().map(Field::name).toList());
    }

    private static String code(List<String> names) {
        return names.stream().collect(joining("`, `", "`", "`"));
    }
}
