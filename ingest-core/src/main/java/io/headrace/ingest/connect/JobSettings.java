package io.headrace.ingest.connect;

import io.headrace.ingest.Firing;
import io.headrace.ingest.Parameters;
import io.headrace.ingest.Schedule;
import io.headrace.ingest.Trigger;
import io.headrace.ingest.TriggerFunction;
import io.headrace.ingest.payload.PayloadSettings;
import io.headrace.ingest.runtime.SharedSettings;
import io.headrace.ingest.settings.NameFilter;
import io.headrace.ingest.settings.Problems;
import io.headrace.ingest.settings.SettingGroup;
import io.headrace.ingest.settings.Spelling;
import io.headrace.ingest.settings.Syntax;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;

/**
 * The settings that every connector shares.
 *
 * @param parameters the defaults, under those of a schedule or trigger
 * @param trigger what {@code trigger.id} asks for
 */
public record JobSettings(
        String topicPrefix,
        Duration heartbeatInterval,
        long queueBytes,
        Duration stallTimeout,
        Parameters parameters,
        List<Schedule> schedules,
        Optional<Trigger> trigger,
        Optional<Class<? extends TriggerFunction>> triggerFunction,
        Duration triggerInterval,
        PayloadSettings payloads)
        implements SharedSettings {

    public static final String TOPIC_PREFIX = "topic.prefix";

    private static final String HEARTBEAT_INTERVAL = "heartbeat.interval";
    public static final String QUEUE_BYTES = "queue.max.bytes";
    public static final String STALL_TIMEOUT = "stall.timeout";
    private static final String PARAMETERS = "parameters";
    private static final String TRIGGER_ID = "trigger.id";
    private static final String TRIGGER_PARAMETERS = "trigger.parameters";
    private static final String TRIGGER_PARTITIONS = "trigger.partitions";
    private static final String TRIGGER_FUNCTION = "trigger.function";
    private static final String TRIGGER_INTERVAL = "trigger.interval";
    private static final String ERRORS_TOLERANCE = "errors.tolerance";

    /** Other connectors want a prefix to end in its separator, so people type one. */
    public static final Syntax<String> PREFIX = Syntax.TEXT
            .map(prefix -> prefix.endsWith(".") ? prefix.substring(0, prefix.length() - 1) : prefix)
            .where(
                    prefix -> prefix.matches("[a-zA-Z0-9._-]{1,150}"),
                    "Use up to 150 letters, digits, dots, underscores and hyphens.");

    private static final Syntax<Long> QUEUE_SIZE =
            Syntax.BYTES.where(bytes -> bytes >= 1024, "It must be at least 1KB.");
    private static final Syntax<Class<? extends TriggerFunction>> FUNCTION =
            Syntax.of("class name", JobSettings::functionClass);

    private static final ConfigDef DEFINITION = define(new ConfigDef());

    public static ConfigDef define(ConfigDef definition) {
        return define(definition, "8MB");
    }

    /** For a connector with its own default queue size, which it must also put in its tasks' settings. */
    public static ConfigDef define(ConfigDef definition, String queueSize) {
        SettingGroup.in(definition, "Topics")
                .required(
                        TOPIC_PREFIX,
                        PREFIX,
                        "Topic prefix",
                        "Starts the name of every topic. Data goes to `<prefix>.<name>`, and heartbeats and run events to `<prefix>-status`.")
                .defaulted(
                        HEARTBEAT_INTERVAL,
                        Syntax.POSITIVE_DURATION,
                        "30s",
                        "Heartbeat interval",
                        "How often each task reports its phase and progress on the status topic.")
                .defaulted(
                        QUEUE_BYTES,
                        QUEUE_SIZE,
                        queueSize,
                        "Queue size",
                        "How much each task may read ahead of the worker. Four times as much may be on its way to Kafka.")
                .defaulted(
                        STALL_TIMEOUT,
                        Syntax.TIMEOUT,
                        "15m",
                        "Stall timeout",
                        "How long Kafka may leave a record unacknowledged before the task fails. The same goes for a topic that does not exist.")
                .group("Schedules and triggers")
                .optional(
                        ScheduleSettings.NAMES,
                        ScheduleSettings.NAME_LIST,
                        "Schedules",
                        "Names of schedules. Each has `schedule.<name>.cron` (Quartz, with seconds) and may have `.timezone` (UTC by default), `.parameters` and `.partitions`."
                                + " Unlike Quartz, cron refuses `29W` to `31W`, `L-28` to `L-30`, `L-3W`, lists with `L`,"
                                + " `W` or `#`, names mixed with numbers as in `JAN/3`, a step of 0, and an expression that"
                                + " never fires.")
                .optional(
                        PARAMETERS,
                        Syntax.TYPED_PAIRS,
                        "Parameters",
                        "Default values for each `${name}` in a query, such as `region=EMEA; limit=100`.")
                .optional(
                        TRIGGER_ID,
                        Syntax.TEXT,
                        "Trigger id",
                        "Set it to a new value to run now. Each value runs once."
                                + " The last 1,000 are remembered, so the setting can stay and a rollback runs nothing."
                                + " Another value replaces an unfinished run.")
                .optional(
                        TRIGGER_PARAMETERS,
                        Syntax.TYPED_PAIRS,
                        "Trigger parameters",
                        "Parameters for the run that `trigger.id` starts, over the defaults.")
                .optional(
                        TRIGGER_PARTITIONS,
                        Syntax.NAME_FILTER,
                        "Trigger partitions",
                        "The partitions that `trigger.id` runs; all by default. `*` and `%` are wildcards, and `!` excludes.")
                .optional(
                        TRIGGER_FUNCTION,
                        FUNCTION,
                        "Trigger function",
                        "A class of your own, in the plugin's `lib` folder, that implements `io.headrace.ingest.TriggerFunction`."
                                + " Every task asks it, and runs when it gives an id other than the last one completed. It"
                                + " receives the connector's settings; give its own keys a prefix, such as `acme.`.")
                .defaulted(
                        TRIGGER_INTERVAL,
                        Syntax.POSITIVE_DURATION,
                        "1m",
                        "Trigger interval",
                        "How often a trigger function is asked whether to run.");
        return PayloadSettings.define(definition);
    }

    /** Reads the shared settings, or throws a {@link ConfigException} that tells of every mistake. */
    public static JobSettings from(Map<String, String> settings) {
        Problems problems = new Problems();
        Optional<JobSettings> read = read(settings, problems);
        problems.throwIfAny();
        return read.orElseThrow();
    }

    /** Notes what is wrong, and is empty if that leaves nothing to read. Nothing is opened or contacted. */
    public static Optional<JobSettings> read(Map<String, String> settings, Problems problems) {
        problems.addAll(Spelling.unknownKeys(settings.keySet(), "payload.", DEFINITION.names()));
        if (String.valueOf(settings.get(ERRORS_TOLERANCE)).strip().equalsIgnoreCase("all")) {
            problems.add(
                    ERRORS_TOLERANCE,
                    "errors.tolerance=all would mark records as sent that never reached Kafka. Remove it.");
        }
        return problems.parse(DEFINITION, settings).flatMap(config -> {
            List<String> names = ScheduleSettings.NAME_LIST.get(config, ScheduleSettings.NAMES);
            Optional<List<Schedule>> schedules = ScheduleSettings.read(names, settings, problems);
            return problems.attempt(() -> PayloadSettings.from(config))
                    .flatMap(payloads -> schedules.map(all -> of(config, all, payloads)));
        });
    }

    private static JobSettings of(AbstractConfig config, List<Schedule> schedules, PayloadSettings payloads) {
        return new JobSettings(
                PREFIX.get(config, TOPIC_PREFIX),
                Syntax.POSITIVE_DURATION.get(config, HEARTBEAT_INTERVAL),
                QUEUE_SIZE.get(config, QUEUE_BYTES),
                Syntax.TIMEOUT.get(config, STALL_TIMEOUT),
                new Parameters(Syntax.TYPED_PAIRS.get(config, PARAMETERS)),
                schedules,
                Syntax.TEXT
                        .find(config, TRIGGER_ID)
                        .map(id -> new Trigger(
                                id,
                                new Parameters(Syntax.TYPED_PAIRS.get(config, TRIGGER_PARAMETERS)),
                                Syntax.NAME_FILTER.get(config, TRIGGER_PARTITIONS))),
                FUNCTION.find(config, TRIGGER_FUNCTION),
                Syntax.POSITIVE_DURATION.get(config, TRIGGER_INTERVAL),
                payloads);
    }

    @Override
    public String topic(String name) {
        return topicPrefix + "." + name;
    }

    /** The partition filter of each schedule and of the trigger, by the key that sets it. */
    public Map<String, NameFilter> partitionFilters() {
        Map<String, NameFilter> filters = new LinkedHashMap<>();
        schedules.forEach(
                schedule -> filters.put(ScheduleSettings.key(schedule.name(), "partitions"), schedule.partitions()));
        trigger.ifPresent(request -> filters.put(TRIGGER_PARTITIONS, request.partitions()));
        return filters;
    }

    /** A firing of each schedule and of the trigger, as if due now, with which to try out a query. */
    public List<Firing> sampleFirings(Instant now) {
        return Stream.<Firing>concat(
                        schedules.stream().map(schedule -> new Firing.Scheduled(schedule, now)),
                        trigger.stream().map(request -> new Firing.Triggered(request, now)))
                .toList();
    }

    private static Class<? extends TriggerFunction> functionClass(String name) {
        try {
            Class<? extends TriggerFunction> type = Class.forName(name, false, TriggerFunction.class.getClassLoader())
                    .asSubclass(TriggerFunction.class);
            return type.getConstructor().getDeclaringClass();
        } catch (ClassNotFoundException e) {
            throw new IllegalArgumentException("There is no such class. Put its jar in the plugin's lib folder.", e);
        } catch (ClassCastException | NoSuchMethodException e) {
            throw new IllegalArgumentException(
                    "It must implement io.headrace.ingest.TriggerFunction and have a public constructor without arguments.",
                    e);
        }
    }
}
