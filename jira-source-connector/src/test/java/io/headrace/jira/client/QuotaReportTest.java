package io.headrace.jira.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.OptionalLong;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import okhttp3.Headers;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QuotaReportTest {
    @Property(seed = "1", tries = 100)
    void theHourlyEntryIsFoundAmongOthers(@ForAll short left, @ForAll boolean beta, @ForAll boolean burstFirst) {
        String prefix = beta ? "Beta-" : "";
        int remaining = Math.abs(left);
        String burst = "\"jira-burst-based\";r=90;t=1";
        String hourly = "\"tenant-app-quota\"; t=600; r=" + remaining;

        QuotaReport report = QuotaReport.of(Headers.of(
                prefix + "RateLimit-Policy",
                "\"jira-burst-based\";q=100;w=1, \"tenant-app-quota\";q=150000;w=3600",
                prefix + "RateLimit",
                burstFirst ? burst + "," + hourly : hourly + ", " + burst));

        assertThat(report)
                .isEqualTo(new QuotaReport(
                        OptionalLong.of(150_000), OptionalLong.of(remaining), OptionalLong.of(600), false));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                ";",
                ",,",
                "\"app-quota\";q=0;w=3600;r=-1;t=99999",
                "\"app-quota\";q=99999999999999999999;w=3600;r=1.5"
            })
    void nonsenseSaysNothing(String header) {
        assertThat(QuotaReport.of(Headers.of("RateLimit-Policy", header, "RateLimit", header)))
                .isEqualTo(new QuotaReport(OptionalLong.empty(), OptionalLong.empty(), OptionalLong.empty(), false));
    }
}
