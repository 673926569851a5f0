package io.headrace.jira.catalogue;

import io.headrace.jira.client.Site;
import io.headrace.jira.objects.Catalogue;
import java.util.Optional;

/** Says why a stream cannot be read at all, and what would help. */
final class Obstacle {
    private Obstacle() {}

    static Optional<String> lacking(String stream, Site site) {
        return Catalogue.find(stream)
                .filter(object -> object.source().on(site).isEmpty())
                .map(object -> "Jira Data Center has no way to list " + stream + ".");
    }

    static String refused(String stream, String cause, Site site) {
        String remedy = Catalogue.find(stream)
                .map(object -> " " + object.access().remedy(site))
                .orElse("");
        return "The account cannot read " + stream + "." + remedy + " (" + cause + ")";
    }

    static String ofNamedStream(String obstacle) {
        return obstacle + " To go on without it, take it out of streams, or select it only by a wildcard.";
    }
}
