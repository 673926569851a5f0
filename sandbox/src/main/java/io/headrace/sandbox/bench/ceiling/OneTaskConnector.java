package io.headrace.sandbox.bench.ceiling;

import java.util.List;
import java.util.Map;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.source.SourceConnector;

/** A benchmark's connector: it hands its settings, unchecked, to one task. */
public abstract class OneTaskConnector extends SourceConnector {
    private Map<String, String> settings = Map.of();

    @Override
    public final String version() {
        return "1";
    }

    @Override
    public final ConfigDef config() {
        return new ConfigDef();
    }

    @Override
    public final void start(Map<String, String> settings) {
        this.settings = settings;
    }

    @Override
    public final List<Map<String, String>> taskConfigs(int most) {
        return List.of(settings);
    }

    @Override
    public final void stop() {}
}
