package io.headrace.jira.catalogue;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.ingest.IngestionRecord;
import io.headrace.jira.table.RoundTrip;
import io.headrace.simulator.jira.Deployment;
import java.time.Duration;
import java.util.List;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CatalogueSchemaTest {
    @ParameterizedTest
    @EnumSource
    void theKeysAndValuesOfEveryStreamSurviveAvroAndJson(Deployment deployment) {
        Rig rig = new Rig(deployment, "*");
        rig.jira.objects().delete("worklogs");
        rig.clock.advance(Duration.ofMinutes(2));

        List<IngestionRecord> records = rig.start(1);

        assertThat(records).extracting(IngestionRecord::topic).containsAll(rig.streams());
        for (IngestionRecord record : records) {
            RoundTrip.assertSurvives((Struct) record.key());
            RoundTrip.assertSurvives((Struct) record.value());
        }
    }
}
