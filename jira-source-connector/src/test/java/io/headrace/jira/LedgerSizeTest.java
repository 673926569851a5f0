package io.headrace.jira;

import static io.headrace.jira.SteppedConnect.loaded;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.mirror.MirrorMetrics;
import io.headrace.simulator.jira.Deployment;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LedgerSizeTest {
    @ParameterizedTest
    @CsvSource({"issues, 16", "issues;comments;worklogs;issue_changelogs, 64"})
    void takesAFewBytesAnIssue(String streams, double most) {
        SteppedConnect connect = loaded(Deployment.CLOUD, 1000, "streams", streams);

        double beforeBase64 = connect.metric(MirrorMetrics.LEDGER_BYTES) * 3 / 4;
        assertThat(beforeBase64 / 1000).isBetween(most / 2, most);
    }

    @OnBothDeployments
    void theThreePeriodStreamsAddNoRequestAndAFewBytesAnIssue(Deployment deployment) {
        String four = "issues,comments,worklogs,issue_changelogs";
        SteppedConnect without = loaded(deployment, 300, "streams", four);
        SteppedConnect with = loaded(
                deployment, 300, "streams", four + ",issue_field_periods,issue_sprint_periods,issue_status_periods");

        assertThat(with.jira().counters().byEndpoint())
                .isEqualTo(without.jira().counters().byEndpoint());
        // As stored, in Base64.
        assertThat((with.metric(MirrorMetrics.LEDGER_BYTES) - without.metric(MirrorMetrics.LEDGER_BYTES)) / 300)
                .isBetween(12.0, 24.0);
    }

    @Test
    void aPageThatOutgrowsAnOffsetIsSplitAndGoesOnWorking() {
        SteppedConnect connect = loaded(Deployment.CLOUD, 3, "streams", "issues, domain.issue_labels");
        String[] labels =
                IntStream.range(0, 500).mapToObj(n -> n + "x".repeat(250)).toArray(String[]::new);
        for (long id : List.of(10_000L, 10_001L)) {
            connect.edit(id, issue -> issue.labels(labels));
            connect.poll();
        }
        assertThat(connect.offsets.values())
                .allMatch(offset -> offset.toString().length() < 256_000)
                .anyMatch(offset -> offset.containsKey("split"));
        assertThat(connect.start(2).runAfter(ofMinutes(1))).isEmpty();

        connect.jira().site().delete(10_001);

        assertThat(connect.start(1).run()).hasSize(501).allMatch(record -> record.value() == null);
    }
}
