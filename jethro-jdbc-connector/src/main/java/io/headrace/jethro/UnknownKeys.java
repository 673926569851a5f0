package io.headrace.jethro;

import static java.util.Map.entry;

import io.headrace.ingest.settings.StrayKeys;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Keys that would otherwise be ignored in silence: mistyped ones of ours, and those of CDAP's Jethro plugin. */
final class UnknownKeys {
    private static final List<String> OUR_PREFIXES = List.of(
            "jethro.",
            "jdbc.",
            "import.",
            "bounding.",
            "split.",
            "num.",
            "incremental.",
            "action.",
            "post.run.",
            "lineage.",
            "csv.",
            "domain.");
    private static final Map<String, String> CDAP = Map.ofEntries(
            entry("referenceName", "reference.name"),
            entry("jdbcPluginName", "jdbc.driver.path"),
            entry("host", "jethro.host"),
            entry("port", "jethro.port"),
            entry("database", "jethro.instance"),
            entry("user", "jethro.username"),
            entry("password", "jethro.password"),
            entry("connectionArguments", "jdbc.url (Jethro's driver reads no arguments)"),
            entry("importQuery", "import.query"),
            entry("boundingQuery", "bounding.query"),
            entry("splitBy", "split.by"),
            entry("numSplits", "num.splits"),
            entry("fetchSize", "fetch.size"),
            entry("schema", "aliases and casts in import.query"),
            entry("query", "action.command or post.run.query"),
            entry("runCondition", "post.run.condition"));

    static final StrayKeys REFUSED = new StrayKeys(
            OUR_PREFIXES,
            key -> Optional.ofNullable(CDAP.get(key))
                    .map(ours -> key + " is a setting of CDAP's plugin. Use " + ours + " instead."));

    private UnknownKeys() {}
}
