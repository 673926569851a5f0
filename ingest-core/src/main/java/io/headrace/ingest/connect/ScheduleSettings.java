package io.headrace.ingest.connect;

import io.headrace.ingest.Cron;
import io.headrace.ingest.Parameters;
import io.headrace.ingest.Schedule;
import io.headrace.ingest.settings.SettingGroup;
import io.headrace.ingest.settings.Spelling;
import io.headrace.ingest.settings.Syntax;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigValue;

/** The {@code schedule.<name>.*} settings, whose keys depend on the names listed in {@code schedules}. */
final class ScheduleSettings {
    static final String NAMES = "schedules";
    static final Syntax<List<String>> NAME_LIST = Syntax.LIST.where(
            names -> names.stream().allMatch(name -> name.matches("[\\w-]+")),
            "A schedule's name has only letters, digits, underscores and hyphens.");

    private static final String PREFIX = "schedule.";
    private static final Syntax<Cron> CRON = Syntax.of("cron expression", Cron::parse);

    private ScheduleSettings() {}

    static List<Schedule> read(Map<String, String> settings) {
        AbstractConfig config = new AbstractConfig(definition(settings), settings, false);
        return names(settings).stream()
                .map(name -> new Schedule(
                        name,
                        CRON.get(config, key(name, "cron")),
                        Syntax.ZONE.find(config, key(name, "timezone")).orElse(ZoneOffset.UTC),
                        new Parameters(Syntax.TYPED_PAIRS.get(config, key(name, "parameters"))),
                        Syntax.NAME_FILTER.get(config, key(name, "partitions"))))
                .toList();
    }

    static Map<String, String> problems(Map<String, String> settings) {
        ConfigDef definition = definition(settings);
        Map<String, String> problems = new LinkedHashMap<>();
        Spelling.unknownKeys(settings.keySet(), PREFIX, definition.names())
                .forEach((key, message) -> problems.put(
                        key, message + " A schedule's name must be listed in 'schedules', in the same letter case."));
        for (ConfigValue value : definition.validate(settings)) {
            value.errorMessages().forEach(message -> problems.put(value.name(), message));
        }
        return problems;
    }

    private static ConfigDef definition(Map<String, String> settings) {
        ConfigDef definition = new ConfigDef();
        for (String name : names(settings)) {
            SettingGroup.in(definition, name)
                    .required(key(name, "cron"), CRON, "Cron", "It says when to run, such as '0 30 2 * * ?'.")
                    .optional(key(name, "timezone"), Syntax.ZONE, "Time zone", "The zone of the cron expression.")
                    .optional(key(name, "parameters"), Syntax.TYPED_PAIRS, "Parameters", "Values for the query.")
                    .optional(key(name, "partitions"), Syntax.NAME_FILTER, "Partitions", "What to run.");
        }
        return definition;
    }

    private static List<String> names(Map<String, String> settings) {
        return NAME_LIST.parse(NAMES, Objects.toString(settings.get(NAMES), ""));
    }

    static String key(String name, String setting) {
        return PREFIX + name + "." + setting;
    }
}
