package io.headrace.jira;

import static io.headrace.jira.SteppedConnect.loaded;
import static io.headrace.jira.SteppedConnect.summary;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.Fault;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AttachmentFilesTest {
    @OnBothDeployments
    void eachFileIsCopiedOnceAndALostOneStopsNothing(Deployment deployment) {
        SteppedConnect connect =
                loaded(deployment, 0, "streams", "attachment_contents", "payload.store", "file:///unused");
        long id = connect.jira().site().create("ALPHA");
        long kept = connect.jira().site().attach(id, "../kept.bin", 1000);
        long lost = connect.jira().site().attach(id, "lost.bin", 1000);
        connect.jira()
                .faults()
                .add(Fault.status(404)
                        .on(deployment == Deployment.CLOUD ? "content/" + lost : "attachment/" + lost)
                        .always());

        connect.runAfter(ofMinutes(1));

        assertThat(connect.compacted("attachment_contents").values())
                .map(row -> tuple(row.get("id"), row.get("status"), row.get("content") != null))
                .containsExactly(tuple(kept, "stored", true), tuple(lost, "missing", false));

        connect.jira().counters().reset();
        connect.edit(id, issue -> issue.detach(lost));
        assertThat(summary(connect.poll())).containsExactly("delete " + lost + " gone");
        assertThat(connect.jira().counters().byEndpoint().keySet()).noneMatch(path -> path.contains("attachment"));
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 403, 500})
    void aFileThatCannotBeHadIsReportedAndCopiedLater(int status) {
        SteppedConnect connect =
                loaded(Deployment.CLOUD, 0, "streams", "issues,attachment_contents", "payload.store", "file:///unused");
        long id = connect.jira().site().create("ALPHA");
        long good = connect.jira().site().attach(id, "good.pdf", 1000);
        long odd = connect.jira().site().attach(id, "odd.pdf", 1000);
        connect.jira().faults().add(Fault.status(status).on("/file/" + odd).always());

        connect.runAfter(ofMinutes(1));
        assertThat(connect.issueIds()).containsExactly(id);
        assertThat(connect.compacted("attachment_contents").values())
                .map(row -> row.getInt64("id"))
                .containsExactly(good);
        assertThat(connect.events)
                .anyMatch(event -> event.startsWith("issue-incomplete") && event.contains("attachment " + odd));

        connect.jira().faults().clear();
        connect.start(1).runAfter(ofMinutes(30));
        assertThat(connect.compacted("attachment_contents").values())
                .map(row -> row.getString("status"))
                .containsExactly("stored", "stored");
    }

    @Test
    void aStoreThatCannotBeWrittenHoldsBackOnlyTheFiles() {
        SteppedConnect connect =
                loaded(Deployment.CLOUD, 0, "streams", "issues,attachment_contents", "payload.store", "file:///unused");
        long id = connect.jira().site().create("ALPHA");
        long file = connect.jira().site().attach(id, "plan.pdf", 1000);
        connect.worker.storeFull(true);

        connect.runAfter(ofMinutes(1));
        assertThat(connect.issueIds()).containsExactly(id);
        assertThat(connect.compacted("attachment_contents")).isEmpty();
        assertThat(connect.events)
                .anyMatch(event -> event.startsWith("issue-incomplete") && event.contains("store is full"));

        connect.worker.storeFull(false);
        connect.runAfter(ofMinutes(61));
        assertThat(connect.compacted("attachment_contents").values())
                .map(row -> tuple(row.get("id"), row.get("status")))
                .containsExactly(tuple(file, "stored"));
    }
}
