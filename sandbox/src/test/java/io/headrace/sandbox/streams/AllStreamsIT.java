package io.headrace.sandbox.streams;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.sandbox.BlackBox;
import io.headrace.sandbox.Sandbox;
import io.headrace.simulator.jira.Deployment;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Both deployments go through each step together, so that their waits overlap. */
@BlackBox
class AllStreamsIT {
    @Test
    void everyTopicEqualsTheSiteThroughAnIdleRoundChangesAndDeletions(Sandbox sandbox) {
        MirroredSite cloud = new MirroredSite(sandbox, Deployment.CLOUD);
        MirroredSite dataCenter = new MirroredSite(sandbox, Deployment.DATA_CENTER);
        List<MirroredSite> sites = List.of(cloud, dataCenter);
        assertThat(cloud.objects().names()).hasSize(56);

        sites.forEach(MirroredSite::awaitEqualTopics);

        List<Map<String, Integer>> loaded =
                sites.stream().map(MirroredSite::recordCounts).toList();
        sites.forEach(MirroredSite::awaitWholeRound);
        assertThat(sites.stream().map(MirroredSite::recordCounts)).isEqualTo(loaded);

        dataCenter.awaitSkipped("filters", "time_tracking_providers");
        assertThat(sandbox.worker().jvm().log()).contains("Skipping the stream filters.");

        List<List<String>> changed =
                sites.stream().map(MirroredSite::changeEachStream).toList();
        sites.forEach(MirroredSite::awaitEqualTopics);
        for (int i = 0; i < sites.size(); i++) {
            Map<String, Integer> before = loaded.get(i);
            Map<String, Integer> after = sites.get(i).recordCounts();
            assertThat(changed.get(i))
                    .hasSizeGreaterThan(50)
                    .allSatisfy(
                            stream -> assertThat(after.get(stream)).as(stream).isGreaterThan(before.get(stream)));
        }

        List<List<String>> shrunk =
                sites.stream().map(MirroredSite::deleteFromEachStream).toList();
        sites.forEach(MirroredSite::awaitEqualTopics);
        for (int i = 0; i < sites.size(); i++) {
            assertThat(shrunk.get(i)).hasSizeGreaterThan(48).allMatch(sites.get(i)::hasTombstone);
        }
    }
}
