package io.headrace.jira.catalogue;

import io.headrace.jira.client.Jira;
import io.headrace.jira.client.Site;
import io.headrace.jira.jql.IssueFilter;
import io.headrace.jira.lists.ListCache;
import io.headrace.jira.lists.ListReader;
import io.headrace.jira.lists.ListScope;
import io.headrace.jira.lists.StreamRead;
import io.headrace.jira.objects.Catalogue;
import io.headrace.jira.stream.SelectedStream;
import io.headrace.jira.stream.StreamSelection;
import java.util.List;
import java.util.Optional;

/** Finds the streams that were named outright and cannot be read. It asks for first pages only, to stay quick. */
public final class CatalogueCheck {
    private CatalogueCheck() {}

    /** A message for each such stream, with the permission or scope that it needs. */
    public static List<String> problems(Jira jira, IssueFilter filter, StreamSelection selection) {
        ListCache sample = new ListCache(jira, ListScope.of(filter), ListReader.Depth.SAMPLE);
        return selection.selected().stream()
                .filter(SelectedStream::outright)
                .flatMap(stream -> obstacle(stream.name(), jira.site(), new StreamRead(sample)).stream())
                .map(Obstacle::ofNamedStream)
                .toList();
    }

    private static Optional<String> obstacle(String stream, Site site, StreamRead pass) {
        if (Catalogue.find(stream).isEmpty()) {
            return FeatureSwitch.of(stream).flatMap(feature -> feature.obstacle(pass));
        }
        return Obstacle.lacking(stream, site)
                .or(() -> pass.refusalOf(stream)
                        .map(refusal -> Obstacle.refused(stream, String.valueOf(refusal.getMessage()), site)));
    }
}
