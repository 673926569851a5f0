package io.headrace.jira;

import io.headrace.ingest.Jobs.BatchOptions;
import io.headrace.ingest.settings.NameFilter;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Predicate;

/** Remembers when a batch job asked to run, for a test that runs it by hand. */
public final class RecordedOptions implements BatchOptions {
    private Optional<Duration> interval = Optional.empty();
    private Predicate<NameFilter> selection = names -> false;

    public boolean hasInterval() {
        return interval.isPresent();
    }

    public boolean isSelectedBy(NameFilter names) {
        return selection.test(names);
    }

    @Override
    public BatchOptions every(Duration time) {
        interval = Optional.of(time);
        return this;
    }

    @Override
    public BatchOptions selectedBy(Predicate<NameFilter> custom) {
        selection = custom;
        return this;
    }

    @Override
    public BatchOptions atEveryStart() {
        return this;
    }

    @Override
    public BatchOptions onOwnThread() {
        return this;
    }

    @Override
    public BatchOptions inEveryTask() {
        return this;
    }

    @Override
    public BatchOptions once() {
        throw new UnsupportedOperationException();
    }

    @Override
    public BatchOptions resend(String requestId, Optional<Instant> from, Optional<Instant> to) {
        throw new UnsupportedOperationException();
    }
}
