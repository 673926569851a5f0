package io.headrace.jira.objects;

import io.headrace.jira.client.Site;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A list that Jira keeps, and where each deployment serves it. Instances are compared by identity. */
public final class JiraList {
    private final String noun;
    private final Endpoint cloud;
    private final @Nullable Endpoint dataCenter;
    private final boolean isPrivate;

    /** @param noun what one item is called in messages, and in the paths of its children */
    private JiraList(String noun, Endpoint cloud, @Nullable Endpoint dataCenter, boolean isPrivate) {
        this.noun = noun;
        this.cloud = cloud;
        this.dataCenter = dataCenter;
        this.isPrivate = isPrivate;
    }

    static JiraList of(String noun, Endpoint both) {
        return new JiraList(noun, both, both, false);
    }

    static JiraList of(String noun, Endpoint cloud, Endpoint dataCenter) {
        return new JiraList(noun, cloud, dataCenter, false);
    }

    static JiraList cloudOnly(String noun, Endpoint cloud) {
        return new JiraList(noun, cloud, null, false);
    }

    static JiraList ofPrivateApi(String noun, Endpoint both) {
        return new JiraList(noun, both, both, true);
    }

    /** A private API may refuse a way of signing in with which its parents are listed. */
    public boolean isPrivate() {
        return isPrivate;
    }

    public String noun() {
        return noun;
    }

    public Endpoint cloud() {
        return cloud;
    }

    public Optional<Endpoint> dataCenter() {
        return Optional.ofNullable(dataCenter);
    }

    public Optional<Endpoint> on(Site site) {
        return site.isCloud() ? Optional.of(cloud) : dataCenter();
    }

    /** The first of this list's ancestors, which is the same on both deployments; itself if it has none. */
    public JiraList root() {
        return cloud.parent().map(JiraList::root).orElse(this);
    }
}
