package io.headrace.jira.catalogue;

import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Refusal;
import io.headrace.jira.lists.Lists;
import java.util.List;
import java.util.Optional;

/** An option of the site without which one of the streams that issues own stays empty. */
record FeatureSwitch(String stream, String feature, String option) {
    private static final List<FeatureSwitch> ALL = List.of(
            new FeatureSwitch("votes", "Voting", "votingEnabled"),
            new FeatureSwitch("watchers", "Watching", "watchingEnabled"),
            new FeatureSwitch("issue_links", "Issue linking", "issueLinkingEnabled"),
            new FeatureSwitch("remote_links", "Issue linking", "issueLinkingEnabled"),
            new FeatureSwitch("worklogs", "Time tracking", "timeTrackingEnabled"));

    static Optional<FeatureSwitch> of(String stream) {
        return ALL.stream().filter(one -> one.stream.equals(stream)).findFirst();
    }

    /** Says that the feature is off, if Jira says so. */
    Optional<String> obstacle(Lists lists) {
        try {
            return lists.of("configuration")
                    .filter(options -> !options.json().path(option).asBoolean(true))
                    .findFirst()
                    .map(off -> feature + " is switched off on this site, so it has no " + stream + ".");
        } catch (Refusal | BrokenReply unknown) {
            return Optional.empty();
        }
    }
}
