package io.headrace.jira.catalogue;

import io.headrace.jira.stream.SelectedStream;

/** One selected stream, as far as it falls to this task. */
record Assignment(SelectedStream selected, Share share, CatalogueRules rules) {
    String name() {
        return selected.name();
    }
}
