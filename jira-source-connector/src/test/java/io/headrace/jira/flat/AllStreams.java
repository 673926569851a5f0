package io.headrace.jira.flat;

import io.headrace.jira.client.InProcessSite;
import io.headrace.jira.config.JiraConfig;
import io.headrace.jira.domain.JiraDomain;
import io.headrace.jira.event.IssueEvents;
import io.headrace.jira.issue.Families;
import io.headrace.jira.issue.OwnedStream;
import io.headrace.jira.issue.RecordSettings;
import io.headrace.jira.link.DevelopmentPanel;
import io.headrace.jira.link.RemoteLinks;
import io.headrace.jira.mention.Mentions;
import io.headrace.jira.objects.Catalogue;
import io.headrace.jira.servicedesk.RequestStreams;
import io.headrace.jira.table.RowStream;
import io.headrace.jira.table.TableStream;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.JiraSimulator;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;

/** Every stream of the connector, as some settings shape it. */
final class AllStreams {
    private static final InProcessSite SITE = new InProcessSite(JiraSimulator.builder(Deployment.CLOUD));

    final JiraConfig config;
    final Map<String, RowStream> byName = new TreeMap<>();

    AllStreams(String... settings) {
        Map<String, String> all = SITE.settings("topic.prefix", "jira");
        all.putAll(SITE.settings(settings));
        config = JiraConfig.from(all);
        RecordSettings records = config.records();
        JiraDomain domain = new JiraDomain(config.domain(), records, SITE.client(), name -> true);
        List<OwnedStream> others = new ArrayList<>(domain.owned());
        others.addAll(RequestStreams.all(records));
        others.add(RemoteLinks.stream(records));
        others.add(DevelopmentPanel.stream(records));
        others.add(new IssueEvents(records, Instant.EPOCH, InstantSource.system()));
        byName.putAll(new Families(records, "", name -> true, others).streams());
        domain.listed(stream -> Mentions.NONE, Optional.empty()).forEach(stream -> byName.put(stream.name(), stream));
        Catalogue.WITH_PRIVATE.forEach(
                object -> byName.put(object.name(), new TableStream(object.name(), object.doc(), object.table(), 0)));
    }

    RecordForm form(String name) {
        RowStream stream = byName.get(name);
        return RecordForm.of(config.streams().format(), stream, stream.valueSchema());
    }

    static List<String> names(Schema schema) {
        return schema.fields().stream().map(Field::name).toList();
    }
}
