package io.headrace.jira.catalogue;

import io.headrace.jira.lists.ListCache;
import io.headrace.jira.lists.ListScope;
import io.headrace.jira.lists.StreamRead;
import java.util.List;
import java.util.Optional;

/** Shows a stream that issues own as skipped while its feature is off. Its rows are not the catalogue's business. */
record FeatureCheck(FeatureSwitch feature, StreamStatus status) implements StreamSync {
    @Override
    public String name() {
        return feature.stream();
    }

    @Override
    public boolean isLoaded(ListScope scope) {
        return false;
    }

    @Override
    public Optional<Runnable> sync(ListCache round, boolean lastChance) throws InterruptedException {
        Optional<String> obstacle = feature.obstacle(new StreamRead(round));
        if (obstacle.isPresent()) {
            status.skipped(obstacle.get());
        } else {
            status.read(List.of());
        }
        return Optional.empty();
    }
}
