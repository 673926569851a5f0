package io.headrace.ingest.runtime;

import io.headrace.ingest.Parameters;
import io.headrace.ingest.Schedule;
import io.headrace.ingest.Trigger;
import io.headrace.ingest.TriggerFunction;
import io.headrace.ingest.payload.PayloadSettings;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** What the runtime reads of the settings that every connector shares. */
public interface SharedSettings {
    String topicPrefix();

    String topic(String name);

    Duration heartbeatInterval();

    long queueBytes();

    Duration stallTimeout();

    Parameters parameters();

    List<Schedule> schedules();

    Optional<Trigger> trigger();

    Optional<Class<? extends TriggerFunction>> triggerFunction();

    Duration triggerInterval();

    PayloadSettings payloads();
}
