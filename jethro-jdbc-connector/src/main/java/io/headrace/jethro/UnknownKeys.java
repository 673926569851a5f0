package io.headrace.jethro;

import io.headrace.ingest.settings.StrayKeys;
import io.headrace.jethro.migration.ForeignSettings;
import java.util.List;

/** Keys that would otherwise be ignored in silence: mistyped ones of ours, and those of other products. */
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

    static final StrayKeys REFUSED = new StrayKeys(OUR_PREFIXES, ForeignSettings::keyHint);

    private UnknownKeys() {}
}
