package io.headrace.jira;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.headrace.jira.client.InProcessSite;
import io.headrace.jira.client.SignInFailure;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.Fault;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.Quirk;
import java.util.Map;
import okhttp3.Interceptor;

/** What a whole task makes of a wrong filter, a dead token and throttling. */
class ConnectingTest {
    @OnBothDeployments
    void aMistakeInTheFilterFailsTheTaskAtItsStart(Deployment deployment) {
        Map.of("jira.projects", "NOPE", "jira.statuses", "NOPE", "jira.jql", "NOPE is not jql")
                .forEach((key, value) -> {
                    SteppedConnect connect =
                            SteppedConnect.on(JiraSimulator.builder(deployment).issues(5), key, value);
                    connect.jira().behaviour().set(Quirk.BAD_SYNTAX_MATCHES_NOTHING, true);

                    assertThatThrownBy(connect::run).hasMessageContaining(key);
                    assertThat(connect.log).isEmpty();
                });
    }

    @OnBothDeployments
    void readsAProjectNamedLikeAKeyword(Deployment deployment) {
        SteppedConnect connect = SteppedConnect.loaded(deployment, 100, "jira.projects", "to");

        assertThat(connect.issueIds())
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(connect.jira().truth().ids("project = \"TO\""));
    }

    @OnBothDeployments
    void aDeadTokenMovesNothingEvenBehindAProxyThatHidesTheSigns(Deployment deployment) {
        Interceptor proxy = chain -> chain.proceed(chain.request())
                .newBuilder()
                .removeHeader("X-Seraph-LoginReason")
                .removeHeader("X-AUSERNAME")
                .build();
        SteppedConnect connect = new SteppedConnect(
                        new InProcessSite(JiraSimulator.builder(deployment).issues(20), proxy))
                .start(1);
        connect.run();
        var before = Map.copyOf(connect.offsets);

        connect.jira().accounts().revoke();
        connect.site.clock.advance(ofHours(2));

        assertThatThrownBy(connect::poll).isInstanceOf(SignInFailure.class);
        assertThatThrownBy(() -> connect.sentBy(SteppedTask::lookBack)).isInstanceOf(SignInFailure.class);
        connect.tasks.get(0).commit();
        assertThat(connect.offsets).isEqualTo(before);
        assertThat(connect.issueIds()).hasSize(20);
    }

    @OnBothDeployments
    void losesNothingToMinutesOfThrottling(Deployment deployment) {
        SteppedConnect connect = SteppedConnect.on(
                JiraSimulator.builder(deployment).issues(150), "stall.timeout", "30s", "max.split.size", "20");
        connect.jira().faults().add(Fault.throttledWithoutRetryAfter().after(8).times(20));
        connect.jira().faults().add(Fault.throttled(60).after(32).times(5));

        connect.run();

        assertThat(connect.site.clock.elapsed()).isGreaterThan(ofMinutes(8));
        assertThat(connect.issueIds())
                .containsExactlyInAnyOrderElementsOf(connect.jira().truth().ids());
    }
}
