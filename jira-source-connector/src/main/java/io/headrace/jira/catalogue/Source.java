package io.headrace.jira.catalogue;

import io.headrace.jira.client.Site;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A list that Jira keeps, and where each deployment serves it. Two sources are the same only if they are one. */
final class Source {
    private final String noun;
    private final Endpoint cloud;
    private final @Nullable Endpoint dataCenter;

    /** @param noun what one item is called in messages, and in the paths of its children */
    private Source(String noun, Endpoint cloud, @Nullable Endpoint dataCenter) {
        this.noun = noun;
        this.cloud = cloud;
        this.dataCenter = dataCenter;
    }

    static Source of(String noun, Endpoint both) {
        return new Source(noun, both, both);
    }

    static Source of(String noun, Endpoint cloud, Endpoint dataCenter) {
        return new Source(noun, cloud, dataCenter);
    }

    static Source cloudOnly(String noun, Endpoint cloud) {
        return new Source(noun, cloud, null);
    }

    String noun() {
        return noun;
    }

    Endpoint cloud() {
        return cloud;
    }

    Optional<Endpoint> dataCenter() {
        return Optional.ofNullable(dataCenter);
    }

    Optional<Endpoint> on(Site site) {
        return site.isCloud() ? Optional.of(cloud) : dataCenter();
    }

    /** The first of this list's ancestors, which is the same on both deployments; itself if it has none. */
    Source root() {
        return cloud.parent().map(Source::root).orElse(this);
    }
}
