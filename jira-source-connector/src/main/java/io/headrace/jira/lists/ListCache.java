package io.headrace.jira.lists;

import io.headrace.ingest.parallel.Workers;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.Refusal;
import io.headrace.jira.jql.Jql;
import io.headrace.jira.lists.Item.Place;
import io.headrace.jira.lists.ListReader.Depth;
import io.headrace.jira.objects.AgileObjects;
import io.headrace.jira.objects.Catalogue;
import io.headrace.jira.objects.Endpoint.Request;
import io.headrace.jira.objects.JiraList;
import io.headrace.jira.objects.ProjectObjects;
import io.headrace.jira.search.DeletionEvidence;
import io.headrace.jira.search.IssueSearch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;

/** What Jira answered in one round, shared by all the streams of that round. */
public final class ListCache {
    private static final int SAMPLED_PARENTS = 25;

    private final Jira jira;
    private final Workers workers;
    private final ListScope scope;
    private final Depth depth;
    private final Map<Question, Answer> answers = new ConcurrentHashMap<>();
    private final Map<Question, Object> turns = new ConcurrentHashMap<>();

    private final Set<Long> secured = ConcurrentHashMap.newKeySet();

    private record Question(Request request, Place place) {}

    /**
     * @param problem a {@link Refusal} or {@link BrokenReply}, because of which the pages may not be all
     * @param confirmed whether the pages are those of two reads, the second of which missed nothing
     */
    record Answer(Place place, Pages pages, @Nullable ConnectException problem, boolean confirmed) {}

    /** A round that reads on the calling thread. */
    public ListCache(Jira jira, ListScope scope, Depth depth) {
        this(jira, new Workers(Runnable::run, 1), scope, depth);
    }

    public ListCache(Jira jira, Workers workers, ListScope scope, Depth depth) {
        this.depth = depth;
        this.jira = jira;
        this.workers = workers;
        this.scope = scope;
    }

    /** Whether a list showed this issue, and it was left out because it has a security level. */
    boolean isWithheld(long issueId) {
        return secured.contains(issueId);
    }

    /** Those of the issues that search finds by id, and not within the filter. */
    Set<Long> outsideFilter(List<Long> issueIds) {
        return scope.issues().equals(Jql.all())
                ? Set.of()
                : new DeletionEvidence(new IssueSearch(jira), workers)
                        .examine(issueIds, scope.filter(), true)
                        .filtered()
                        .keySet();
    }

    /** The same round, with nothing read yet. */
    public ListCache again() {
        return new ListCache(jira, workers, scope, depth);
    }

    public Jira jira() {
        return jira;
    }

    public ListScope scope() {
        return scope;
    }

    /** A list under each of its parents. What is not yet known, or is doubted and unconfirmed, is read in parallel. */
    List<Answer> answers(JiraList source, Request request, List<Place> places, Predicate<Place> doubted) {
        if (depth == Depth.SAMPLE) {
            return sample(source, request, places);
        }
        Workers.Group reads = workers.newGroup();
        for (Place place : places) {
            Question question = new Question(request, place);
            boolean confirming = doubted.test(place);
            if (isOpen(question, confirming)) {
                reads.start(() -> answer(source, question, confirming));
            }
        }
        reads.await();
        return places.stream()
                .map(place -> answers.get(new Question(request, place)))
                .toList();
    }

    private boolean isOpen(Question question, boolean confirming) {
        Answer known = answers.get(question);
        return known == null || (confirming && !known.confirmed() && known.problem() == null);
    }

    /** Streams run side by side, and the second to ask a question waits for the first one's answer. */
    private void answer(JiraList source, Question question, boolean confirming) {
        synchronized (turns.computeIfAbsent(question, first -> new Object())) {
            if (isOpen(question, confirming)) {
                answers.put(question, ask(source, question, answers.get(question), confirming));
            }
        }
    }

    private List<Answer> sample(JiraList source, Request request, List<Place> places) {
        List<Answer> refused = new ArrayList<>();
        for (Place place : places.subList(0, Math.min(places.size(), SAMPLED_PARENTS))) {
            Answer answer = answers.computeIfAbsent(
                    new Question(request, place), question -> ask(source, question, null, false));
            if (answer.problem() == null) {
                return List.of(answer);
            }
            refused.add(answer);
        }
        // An account often administers a few projects of many, so refusals by some prove nothing.
        boolean inconclusive = source.root() == ProjectObjects.PROJECTS && places.size() > SAMPLED_PARENTS;
        return inconclusive ? List.of() : refused;
    }

    private Answer ask(JiraList source, Question question, @Nullable Answer earlier, boolean confirming) {
        Pages pages = new Pages();
        if (earlier != null) {
            pages.addAll(earlier.pages());
        }
        try {
            // A sample of the projects could miss all those in the filter.
            Depth least = depth == Depth.SAMPLE && source == ProjectObjects.PROJECTS ? Depth.WHOLE : depth;
            Pages read = new ListReader(jira, scope.issues(), confirming ? Depth.STEADY : least)
                    .read(question.request(), question.place().parents());
            if (source == Catalogue.source("users") && read.rows().findAny().isEmpty()) {
                // The account itself is a user. This is how a search answers one that may not browse users.
                throw new Refusal(
                        question.request().under(question.place().parents()), 403, List.of("It lists no user at all."));
            }
            boolean mayBeRestricted = scope.withholds() && AgileObjects.OF_ISSUES.contains(source);
            pages.addAll(mayBeRestricted ? SecuredIssues.withhold(jira, read, secured) : read);
            return new Answer(question.place(), pages, null, confirming);
        } catch (Refusal | BrokenReply problem) {
            return new Answer(question.place(), pages, problem, confirming);
        }
    }
}
