package io.headrace.jira;

import static io.headrace.jira.SteppedConnect.summary;
import static io.headrace.jira.Steps.catchUp;
import static org.assertj.core.api.Assertions.assertThat;

/** A filter on a large site can match issues whose ids are far apart, so that each has a page of the ledger. */
class SparseIdsTest {
    private static final int PAGES = 600;
    private static final int ID_STEP = 8_192;

    /** What a task reads on a site of any size. */
    private static final int FIXED_KEYS = 2_000;

    @InEverySetup
    void aRestartReadsAFewOffsetsForEachPageAndFindsThemAll(Setup setup) {
        SteppedConnect connect = setup.on(setup.site(PAGES).idStep(ID_STEP));
        assertThat(catchUp(connect)).hasSize(PAGES);
        assertThat(connect.offsets).hasSizeLessThan(3 * PAGES);
        long last = connect.issueIds().get(PAGES - 1);
        connect.jira().site().delete(last);
        setup.start(connect).worker.offsets().resetReads();

        assertThat(summary(catchUp(connect))).containsExactly("delete " + last + " gone");
        assertThat(connect.worker.offsets().reads().keys()).isLessThan(setup.tasks * (4L * PAGES + FIXED_KEYS));
    }
}
