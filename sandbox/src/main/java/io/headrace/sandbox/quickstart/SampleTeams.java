package io.headrace.sandbox.quickstart;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;

import io.headrace.simulator.jira.IssueEdit;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.Kind;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Gives a simulated site a team that works in sprints, and one that answers requests under SLAs. */
final class SampleTeams {
    private static final int SPRINTS = 5;
    private static final int SPRINT_HOURS = 11 * 24 + 8;
    private static final int REQUESTS = 40;
    private static final List<Integer> ESTIMATES = List.of(1, 2, 3, 3, 5, 8);

    private final JiraSimulator jira;
    private final Random random = new Random(1);
    private final Instant today = Instant.now().truncatedTo(ChronoUnit.DAYS);

    private SampleTeams(JiraSimulator jira) {
        this.jira = jira;
    }

    static void addTo(JiraSimulator jira) {
        SampleTeams teams = new SampleTeams(jira);
        teams.addSprints();
        teams.addRequests();
    }

    private void addSprints() {
        // The standard sprints hold two years of issues each.
        jira.catalogue().list(Kind.SPRINTS).forEach(sprint -> jira.catalogue().remove(Kind.SPRINTS, sprint.id()));
        long[] sprints = IntStream.range(0, SPRINTS).mapToLong(this::addSprint).toArray();
        for (int n = 0; n < SPRINTS; n++) {
            for (int story = 0; story < 12; story++) {
                addStory(sprints, n, story < 10 ? start(n).minus(ofDays(1)) : start(n).plus(ofDays(3)));
            }
        }
    }

    private long addSprint(int n) {
        long board = jira.catalogue().id(Kind.BOARDS, "Alpha board");
        Instant end = start(n).plus(ofHours(SPRINT_HOURS));
        return jira.catalogue()
                .add(
                        Kind.SPRINTS,
                        "Sprint " + (n + 1),
                        board,
                        "state",
                        "closed",
                        "startDate",
                        start(n),
                        "endDate",
                        end);
    }

    /** Most stories are done in their sprint. Some are taken out, and some go on into the next. */
    private void addStory(long[] sprints, int n, Instant created) {
        String points = "customfield_" + jira.catalogue().id(Kind.FIELDS, "Story Points");
        int estimate = ESTIMATES.get(random.nextInt(ESTIMATES.size()));
        long id = jira.site()
                .create(
                        "ALPHA",
                        story -> story.type("Story")
                                .created(created)
                                .field(points, estimate)
                                .sprints(sprints[n]));
        Instant begun = created.plus(ofHours(25 + random.nextInt(96)));
        edit(id, begun, story -> story.transition("In Progress"));
        int fate = random.nextInt(10);
        if (fate == 0) {
            edit(id, begun.plus(ofDays(1)), IssueEdit::sprints);
        } else if (fate > 2) {
            edit(id, begun.plus(ofHours(8 + random.nextInt(140))), story -> story.transition("Done"));
        } else if (n + 1 < SPRINTS) {
            edit(id, start(n).plus(ofHours(SPRINT_HOURS)), story -> story.sprints(sprints[n], sprints[n + 1]));
            edit(id, start(n + 1).plus(ofDays(2)), story -> story.transition("Done"));
        }
    }

    private void addRequests() {
        String response = jira.slas().define("Time to first response");
        String resolution = jira.slas().define("Time to resolution");
        for (int n = 0; n < REQUESTS; n++) {
            Instant created = today.minus(ofDays(n + 4L));
            Instant answered = created.plus(Duration.ofMinutes(5 + random.nextInt(270)));
            Instant resolved = answered.plus(ofHours(1 + random.nextInt(60)));
            long id = jira.site().create("BETA", request -> request.type("Task").created(created));
            edit(id, answered, request -> request.transition("In Progress"));
            edit(id, resolved, request -> request.transition("Done"));
            jira.slas().add(id, response, created, ofHours(4), answered);
            jira.slas().add(id, resolution, created, ofDays(2), resolved);
        }
    }

    private Instant start(int sprint) {
        return today.minus(ofDays(14L * (SPRINTS - sprint))).plus(ofHours(9));
    }

    private void edit(long id, Instant time, Consumer<IssueEdit> change) {
        jira.site().edit(id, change.andThen(issue -> issue.updated(time)));
    }
}
