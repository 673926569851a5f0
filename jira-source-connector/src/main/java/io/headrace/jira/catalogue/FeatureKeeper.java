package io.headrace.jira.catalogue;

import io.headrace.jira.lists.ListCache;
import io.headrace.jira.lists.ListScope;
import io.headrace.jira.lists.StreamRead;
import java.util.List;
import java.util.Optional;

/** Shows a stream that issues own as skipped while its feature is off. Its rows are not the catalogue's business. */
record FeatureKeeper(FeatureSwitch feature, Standing standing) implements Keeper {
    @Override
    public String name() {
        return feature.stream();
    }

    @Override
    public boolean isLoaded(ListScope reach) {
        return false;
    }

    @Override
    public void keep(ListCache round, boolean lastChance) throws InterruptedException {
        Optional<String> obstacle = feature.obstacle(new StreamRead(round));
        if (obstacle.isPresent()) {
            standing.skipped(obstacle.get());
        } else {
            standing.read(List.of());
        }
    }
}
