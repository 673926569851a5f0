package io.headrace.domain;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.api.Test;

class LeadTimeTest {
    private static final Instant CREATED = Instant.parse("2026-03-01T10:00:00.900Z");

    @Test
    void countsWholeMinutesBetweenWholeSeconds() {
        assertThat(LeadTime.minutes(CREATED, Instant.parse("2026-03-01T10:01:00.100Z")))
                .isEqualTo(1);
        assertThat(LeadTime.minutes(CREATED, Instant.parse("2026-03-01T10:00:59.999Z")))
                .isZero();
    }

    @Test
    void isUnknownWhenUnresolvedOrResolvedBeforeCreation() {
        assertThat(LeadTime.minutes(CREATED, null)).isNull();
        assertThat(LeadTime.minutes(CREATED, CREATED.minusSeconds(1))).isNull();
    }
}
