package io.headrace.jira.config;

import io.headrace.ingest.settings.Problems;
import io.headrace.jira.client.SignInFailure;
import io.headrace.jira.client.Unavailable;
import io.headrace.jira.client.connection.ConnectionSettings;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.kafka.connect.errors.ConnectException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the steps of a validation, and notes each failure on the setting that is most likely at fault. */
record Checks(Problems problems) {
    private static final Logger LOG = LoggerFactory.getLogger(Checks.class);

    void run(Runnable step) {
        attempt(() -> {
            step.run();
            return step;
        });
    }

    /** The step's result, or empty if it failed. */
    <T> Optional<T> attempt(Supplier<T> step) {
        try {
            return problems.attempt(step);
        } catch (SignInFailure refused) {
            note(refused.key(), refused);
        } catch (Unavailable unavailable) {
            if (unavailable.isThrottled()) {
                // Refusing would keep an operator from lowering the connector's rate just when that is needed.
                LOG.warn("Jira is limiting requests, so a check is left to the tasks: {}", unavailable.getMessage());
            } else {
                note(unavailable.key(), unavailable);
            }
        } catch (ConnectException failure) {
            note(ConnectionSettings.URL, failure);
        }
        return Optional.empty();
    }

    private void note(String key, RuntimeException failure) {
        problems.add(key, String.valueOf(failure.getMessage()));
    }
}
