package io.headrace.jira.issue;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.mirror.row.Row;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClocksTest {
    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            {currentStatus:{statusDate:{epochMillis:5,friendly:'%s'}}}            # false
            [{createdDate:{iso8601:'2026-01-02T09:30:00+0000',friendly:'%s'}}]    # false
            '{"due":{"epochMillis":5,"friendly":"%s"}}'                           # false
            {ongoingCycle:{breached:false,remainingTime:{millis:%s}}}             # false
            {a:[{ongoingCycle:{breached:false,elapsedTime:{millis:%s}}}]}         # false
            {ongoingCycle:{paused:true,breachTime:{epochMillis:%s}}}              # false
            {ongoingCycle:{breached:false,withinCalendarHours:%s}}                # false
            '{summaryBean=Bean@%s[], devSummaryJson={"cachedValue":{"summary":{"n":1}}}}' # false
            '{summaryBean=Bean@1[], devSummaryJson={"cachedValue":{"summary":{"n":%s}}}}' # true
            {ongoingCycle:{breached:%s}}                                          # true
            {ongoingCycle:{paused:%s}}                                            # true
            {ongoingCycle:{paused:false,breachTime:{epochMillis:%s}}}             # true
            {ongoingCycle:{goalDuration:{millis:%s,friendly:'4h'}}}               # true
            {completedCycles:[{breached:false,elapsedTime:{millis:%s}}]}          # true
            {currentStatus:{statusDate:{epochMillis:%s,friendly:'Today'}}}        # true
            {friendly:'%s'}                                                       # true
            {estimate:{remaining:%s}}                                             # true
            """)
    void stateCountsAsAChangeAndClocksDoNot(String value, boolean counts) {
        Row before = row(value.formatted(0));
        Row after = row(value.formatted(1));

        assertThat(after.value()).isNotEqualTo(before.value());
        assertThat(after.hash() != before.hash()).isEqualTo(counts);
    }

    private static Row row(String value) {
        return TestIssues.row(TestIssues.issue("customfield_1:" + value), FieldCatalog.EMPTY);
    }
}
