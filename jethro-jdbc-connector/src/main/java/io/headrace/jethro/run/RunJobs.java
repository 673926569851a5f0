package io.headrace.jethro.run;

import static java.util.stream.Collectors.joining;

import io.headrace.ingest.JobContext;
import io.headrace.ingest.Jobs;
import io.headrace.ingest.MissedFirings;
import io.headrace.ingest.Partition;
import io.headrace.jethro.database.Database;
import io.headrace.jethro.database.Threads;
import io.headrace.jethro.mirror.QueryMirror;
import io.headrace.jethro.sql.SqlText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Deals out a connector's work: every task reads its share of the splits, and the first also coordinates the runs. */
public final class RunJobs {
    /** For the coordinator, its snapshot and the trigger query. */
    private static final int OTHER_CONNECTIONS = 3;

    private static final Pattern TIME = Pattern.compile("(?i)\\$\\{\\s*time\\s*}");
    private static final Pattern DAY = Pattern.compile("(?i)\\$\\{\\s*(?:previous_|next_)?day\\s*}");

    private RunJobs() {}

    /** A run whose SQL names its time does work that no later run does, so a missed one is made up. */
    private static MissedFirings missedFirings(RunSettings settings) {
        List<SqlText> statements = new ArrayList<>(settings.actions().before());
        statements.addAll(settings.actions().after());
        settings.importing().ifPresent(importing -> {
            statements.add(importing.query().sql());
            importing.boundingQuery().ifPresent(statements::add);
        });
        String sql = statements.stream().map(SqlText::text).collect(joining(" "));
        if (TIME.matcher(sql).find()) {
            return MissedFirings.EACH;
        }
        return DAY.matcher(sql).find() ? MissedFirings.LATEST_OF_EACH_DAY : MissedFirings.LATEST;
    }

    public static void register(RunSettings settings, Jobs jobs) {
        JobContext context = jobs.context();
        List<String> all = settings.splitNames();
        List<String> splits = IntStream.range(0, all.size())
                .filter(i -> i % jobs.taskCount() == jobs.taskIndex())
                .mapToObj(all::get)
                .toList();
        Database database = jobs.closeOnStop(new Database(
                settings.connection(), splits.size() + OTHER_CONNECTIONS, context.metrics(), Threads.of(context)));
        SplitStateExchange exchange = jobs.closeOnStop(new SplitStateExchange(settings, context));
        var metrics = new SplitMetrics(context.metrics(), splits);
        Optional<QueryMirror> mirror = settings.mirroring()
                .map(mirroring -> new QueryMirror(
                        mirroring,
                        settings.importing().orElseThrow(),
                        settings.output(),
                        settings.shared().parameters(),
                        database,
                        jobs));
        splits.stream()
                .filter(split -> mirror.isEmpty())
                .forEach(split -> jobs.streaming(
                        Partition.named("split-" + split), new SplitJob(split, settings, database, exchange, metrics)));
        if (jobs.taskIndex() == 0) {
            Jobs.BatchOptions options = jobs.batch(
                    Partition.named(settings.output().referenceName()),
                    new Coordinator(settings, database, exchange, metrics, context, mirror));
            options.makingUp(missedFirings(settings));
            if (settings.runsOnce()) {
                options.once();
            }
            if (settings.triggerQuery().isPresent()
                    || settings.shared().triggerFunction().isPresent()) {
                settings.importing()
                        .filter(importing -> importing.incrementalColumn().isPresent())
                        .ifPresent(importing -> jobs.trigger(
                                "late-rows",
                                new LateRowTrigger(importing, database, exchange::latestRun, context.clock())));
            }
            settings.triggerQuery()
                    .ifPresent(query -> jobs.trigger(
                            "query",
                            new QueryTrigger(query, settings.shared().parameters(), database, context.clock())));
        }
    }
}
