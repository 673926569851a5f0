package io.headrace.ingest.connect;

import io.headrace.ingest.Cron;
import io.headrace.ingest.Parameters;
import io.headrace.ingest.Schedule;
import io.headrace.ingest.settings.Problems;
import io.headrace.ingest.settings.SettingGroup;
import io.headrace.ingest.settings.Spelling;
import io.headrace.ingest.settings.Syntax;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;

/** The {@code schedule.<name>.*} settings, whose keys depend on the names listed in {@code schedules}. */
final class ScheduleSettings {
    static final String NAMES = "schedules";
    static final Syntax<List<String>> NAME_LIST = Syntax.LIST.where(
            names -> names.stream().allMatch(name -> name.matches("[\\w-]+")),
            "A schedule's name has only letters, digits, underscores and hyphens.");

    private static final String PREFIX = "schedule.";
    private static final Syntax<Cron> CRON = Syntax.of("cron expression", Cron::parse);

    private ScheduleSettings() {}

    /** Empty if there are problems. */
    static Optional<List<Schedule>> read(List<String> names, Map<String, String> settings, Problems problems) {
        ConfigDef definition = definition(names);
        Spelling.unknownKeys(settings.keySet(), PREFIX, definition.names())
                .forEach((key, message) -> problems.add(
                        key, message + " A schedule's name must be listed in 'schedules', in the same letter case."));
        return problems.parse(definition, settings).map(config -> schedules(names, config));
    }

    private static List<Schedule> schedules(List<String> names, AbstractConfig config) {
        return names.stream()
                .map(name -> new Schedule(
                        name,
                        CRON.get(config, key(name, "cron")),
                        Syntax.ZONE.find(config, key(name, "timezone")).orElse(ZoneOffset.UTC),
                        new Parameters(Syntax.TYPED_PAIRS.get(config, key(name, "parameters"))),
                        Syntax.NAME_FILTER.get(config, key(name, "partitions"))))
                .toList();
    }

    private static ConfigDef definition(List<String> names) {
        ConfigDef definition = new ConfigDef();
        for (String name : names) {
            SettingGroup.in(definition, name)
                    .required(key(name, "cron"), CRON, "Cron", "It says when to run, such as '0 30 2 * * ?'.")
                    .optional(key(name, "timezone"), Syntax.ZONE, "Time zone", "The zone of the cron expression.")
                    .optional(key(name, "parameters"), Syntax.TYPED_PAIRS, "Parameters", "Values for the query.")
                    .optional(key(name, "partitions"), Syntax.NAME_FILTER, "Partitions", "What to run.");
        }
        return definition;
    }

    static String key(String name, String setting) {
        return PREFIX + name + "." + setting;
    }
}
