package io.headrace.jira.domain;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.ingest.Parameters;
import io.headrace.jira.client.InProcessSite;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.JiraRequest;
import io.headrace.jira.issue.Families;
import io.headrace.jira.issue.FieldCatalog;
import io.headrace.jira.issue.RecordSettings;
import io.headrace.jira.jql.FilterSettings;
import io.headrace.jira.jql.IssueFilter;
import io.headrace.jira.lists.ListedStream;
import io.headrace.jira.lists.Lists;
import io.headrace.jira.lists.UnsharedLists;
import io.headrace.jira.mention.Mentions;
import io.headrace.mirror.row.RowKey;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.JiraSimulator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import okhttp3.Interceptor;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;

/** A simulated site, and one task's domain streams of it. Each issue is fetched with no more than the streams ask for. */
final class DomainSite {
    final InProcessSite site;
    final JiraSimulator simulator;
    final Jira jira;

    private final IssueFilter filter;
    private final Map<String, Map<RowKey, List<Long>>> sent = new HashMap<>();
    private JiraDomain domain;
    private Families families;

    DomainSite(Deployment deployment, int issues, Interceptor... between) {
        site = new InProcessSite(
                JiraSimulator.builder(deployment).issues(issues).markedPeople(), between);
        simulator = site.simulator;
        jira = site.client();
        AbstractConfig unfiltered = new AbstractConfig(FilterSettings.define(new ConfigDef()), Map.of(), false);
        filter = IssueFilter.resolve(jira, FilterSettings.from(unfiltered), Parameters.NONE);
        restart(Map.of());
    }

    /** The domain settings alone, with defaults for those not given. */
    static DomainSettings settings(Map<String, String> given) {
        return DomainSettings.from(new AbstractConfig(DomainSettings.define(new ConfigDef()), given, false));
    }

    /** Forgets all but the keys that were sent. */
    DomainSite restart(Map<String, String> settings) {
        RecordSettings records = RecordSettings.of(settings);
        domain = new JiraDomain(settings(settings), records, jira, name -> true);
        families = new Families(records, jira.site().address(), name -> name.startsWith("domain."), domain.owned());
        return this;
    }

    DomainTables issue(long id) {
        return add(new DomainTables(), id, fields());
    }

    DomainTables lists() {
        DomainTables tables = new DomainTables();
        Lists lists = UnsharedLists.of(jira, filter);
        for (ListedStream stream : domain.listed(any -> Mentions.NONE, Optional.empty())) {
            sent.put(stream.name(), tables.add(stream, lists, sent.getOrDefault(stream.name(), Map.of())));
        }
        return tables;
    }

    DomainTables everything() {
        DomainTables tables = lists();
        FieldCatalog fields = fields();
        simulator.truth().ids().forEach(id -> add(tables, id, fields));
        return tables;
    }

    private DomainTables add(DomainTables tables, long id, FieldCatalog fields) {
        JsonNode issue = jira.call(JiraRequest.get("/rest/api/2/issue/{}", id)
                .with("fields", families.needs(fields).requestFields())
                .with("expand", "changelog"));
        return tables.add(families, issue, fields);
    }

    private FieldCatalog fields() {
        return FieldCatalog.of(jira.call(JiraRequest.get("/rest/api/2/field")));
    }
}
