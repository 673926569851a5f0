package io.headrace.jethro.split;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class RowDigestTest {
    @Test
    void rowsThatLookAlikeHashApart() {
        List<Object> values = Arrays.asList(
                null,
                0L,
                -1L,
                0.0,
                -0.0,
                1.5f,
                "",
                "\0",
                "Aa",
                "BB",
                "abcd",
                "abcde",
                "bbcde",
                new byte[0],
                new byte[] {0},
                new byte[] {-1},
                true,
                new BigDecimal("1.5"),
                new BigDecimal("1.50"),
                LocalDateTime.parse("1970-01-01T00:00"),
                LocalDateTime.parse("1970-01-01T00:00:00.000000001"),
                LocalDateTime.MAX,
                OffsetDateTime.MIN);

        assertThat(values.stream()
                        .flatMap(first -> values.stream().map(second -> RowDigest.of(new Object[] {first, second}, 2))))
                .doesNotHaveDuplicates();
    }

    @Test
    void anInstantHashesAlikeInEveryZone() {
        assertThat(RowDigest.of(new Object[] {OffsetDateTime.parse("2026-03-08T09:00+09:00")}, 1))
                .isEqualTo(RowDigest.of(new Object[] {OffsetDateTime.parse("2026-03-08T00:00Z")}, 1));
    }
}
