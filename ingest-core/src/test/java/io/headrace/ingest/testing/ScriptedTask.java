package io.headrace.ingest.testing;

import io.headrace.ingest.Jobs;
import io.headrace.ingest.connect.JobTask;
import java.time.Clock;
import java.util.function.LongSupplier;

/** A task whose set-up is a lambda. */
public final class ScriptedTask extends JobTask {
    @FunctionalInterface
    public interface Script {
        void setUp(Jobs jobs) throws Exception;
    }

    private final Script script;

    public ScriptedTask(Clock clock, Script script) {
        super(clock);
        this.script = script;
    }

    public ScriptedTask(Clock clock, LongSupplier nanoTime, Script script) {
        super(clock, nanoTime);
        this.script = script;
    }

    @Override
    protected void setUp(Jobs jobs) throws Exception {
        script.setUp(jobs);
    }
}
