package io.headrace.jira.client.auth;

import io.headrace.ingest.parallel.Cancellation;
import io.headrace.jira.client.Deployment;
import io.headrace.jira.client.SignInFailure;
import io.headrace.jira.client.Timing;
import io.headrace.jira.client.http.Authorization;
import io.headrace.jira.client.http.Rejection;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * Data Center locks an account after a few wrong passwords. So the tasks and validations of a worker take turns until
 * a password has worked, and none of them sends one that was just refused.
 */
final class PasswordAuthorization implements Authorization {
    private static final Duration REMEMBERED = Duration.ofMinutes(10);

    private final Credentials.Basic credentials;
    private final Timing timing;
    private final Trial trial;
    private volatile boolean accepted;

    /** What the clients of one worker know about one password. */
    static final class Trial {
        private final Lock turn = new ReentrantLock();
        private volatile @Nullable Refused refused;
    }

    private record Refused(Rejection rejection, long at) {}

    PasswordAuthorization(Credentials.Basic credentials, HttpUrl site, SharedAuthState worker) {
        this.credentials = credentials;
        this.timing = worker.timing();
        this.trial = worker.passwords.computeIfAbsent(
                Secrets.derive(credentials.secret(), site.toString(), credentials.username()), unused -> new Trial());
    }

    @Override
    public Optional<String> header() {
        return Optional.of(credentials.header());
    }

    @Override
    public void guard(Runnable exchange) {
        if (accepted) {
            sendUnlessRefused(exchange);
            return;
        }
        Cancellation.during(trial.turn::lockInterruptibly);
        try {
            sendUnlessRefused(exchange);
        } finally {
            trial.turn.unlock();
        }
    }

    private void sendUnlessRefused(Runnable exchange) {
        Refused refused = trial.refused;
        if (refused != null && timing.nanoTime() - refused.at() < REMEMBERED.toNanos()) {
            throw new SignInFailure(
                    credentials.key(),
                    SignInAdvice.failure(credentials, Deployment.DATA_CENTER, refused.rejection())
                                    .getMessage()
                            + " To spare the account, this worker does not send the same password again for "
                            + REMEMBERED.toMinutes() + " minutes.");
        }
        try {
            exchange.run();
            accepted = true;
        } catch (Rejection rejection) {
            // Later on, a bare 401 may only be a missing permission.
            if (rejection.refusesPassword
                    || (!accepted
                            && (rejection.refusesCredentials() || (rejection.status == 401 && rejection.fromJira)))) {
                trial.refused = new Refused(rejection, timing.nanoTime());
            }
            throw rejection;
        }
    }
}
