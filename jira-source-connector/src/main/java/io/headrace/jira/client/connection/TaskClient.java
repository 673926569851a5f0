package io.headrace.jira.client.connection;

import io.headrace.ingest.JobContext;
import io.headrace.ingest.Jobs;
import io.headrace.ingest.Partition;
import io.headrace.ingest.StatusEvent;
import io.headrace.jira.client.auth.GrantStore;
import io.headrace.jira.client.auth.SharedAuthState;
import io.headrace.jira.client.http.Supervisor;
import java.time.Duration;
import java.util.Map;
import okhttp3.Interceptor;

/** Ties a {@link JiraClient} to a task: to its metrics, its offsets and its end. */
public final class TaskClient {
    private static final Duration TOKEN_CHECK_INTERVAL = Duration.ofMinutes(1);

    private TaskClient() {}

    /**
     * Opens a client that is closed when the task stops. With a refresh token, the first task also gets a job that
     * renews the access token, since the other tasks need one even while the first has nothing to read.
     *
     * @param slots the task's share of {@code max.concurrent.requests}
     * @param grantKey the offset key under which OAuth's encrypted tokens are kept
     * @param own interceptors of this client alone
     */
    public static JiraClient open(
            ConnectionSettings settings,
            int slots,
            Jobs jobs,
            SharedAuthState worker,
            Map<String, String> grantKey,
            Interceptor... own) {
        GrantStore grants = new OffsetGrantStore(jobs.context(), grantKey, jobs.taskIndex() == 0);
        JiraClient client = jobs.closeOnStop(JiraClient.retrying(
                settings, slots, jobs.context().metrics(), grants, worker, new TaskSupervisor(jobs.context()), own));
        if (settings.rotatesToken() && grants.isWriter()) {
            jobs.streaming(Partition.named("oauth"), (request, context) -> keepTokenFresh(client, context));
        }
        return client;
    }

    private record TaskSupervisor(JobContext context) implements Supervisor {
        @Override
        public void awaitRunning() throws InterruptedException {
            context.awaitRunning();
        }

        @Override
        public void report(StatusEvent event) throws InterruptedException {
            context.report(event);
        }
    }

    private static void keepTokenFresh(JiraClient client, JobContext context) throws InterruptedException {
        while (true) {
            context.pause(TOKEN_CHECK_INTERVAL);
            client.verifyToken();
        }
    }
}
