package io.headrace.jira.stream;

import io.headrace.jira.flat.RecordFormat;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * The streams to send, and where to.
 *
 * @param issuesStart the start position of every stream that issues own
 * @param issuesPollInterval their poll interval
 */
public record StreamSelection(
        List<SelectedStream> selected,
        Topics topics,
        RecordFormat format,
        Optional<Instant> issuesStart,
        Optional<Duration> issuesPollInterval) {

    public Optional<SelectedStream> find(String name) {
        return selected.stream().filter(stream -> stream.name().equals(name)).findFirst();
    }

    public boolean contains(String name) {
        return find(name).isPresent();
    }

    public boolean tracksUpdates(String name, boolean byDefault) {
        return find(name).flatMap(SelectedStream::trackUpdates).orElse(byDefault);
    }
}
