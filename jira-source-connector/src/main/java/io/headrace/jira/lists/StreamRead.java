package io.headrace.jira.lists;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.Refusal;
import io.headrace.jira.issue.Family;
import io.headrace.jira.lists.Item.Place;
import io.headrace.jira.lists.ListCache.Answer;
import io.headrace.jira.objects.AgileObjects;
import io.headrace.jira.objects.Catalogue;
import io.headrace.jira.objects.Endpoint;
import io.headrace.jira.objects.Endpoint.Embedded;
import io.headrace.jira.objects.Endpoint.Request;
import io.headrace.jira.objects.JiraList;
import io.headrace.jira.objects.Paging;
import io.headrace.jira.objects.ProjectObjects;
import io.headrace.mirror.row.Fingerprint;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.kafka.connect.errors.ConnectException;

/** One stream's view of a round. It notes what the stream could not see, which must then not be taken for gone. */
public final class StreamRead implements Lists {
    private final ListCache round;
    private final LongPredicate ownsProject;
    private final Map<Long, SkippedParent> skipped = new LinkedHashMap<>();
    private final Set<Long> answered = new HashSet<>();
    private final Set<Long> filteredProjects = new HashSet<>();
    private Set<Long> doubtedParents = Set.of();
    private ObjLongConsumer<String> issueListener = (project, issue) -> {};
    private boolean missedWholeList;
    private boolean searched;
    private boolean followedFilter;

    /** A parent whose list could not be read, with a name such as {@code board 7}. */
    public record SkippedParent(String name, ConnectException problem) {}

    /** A view of every task's projects. */
    public StreamRead(ListCache round) {
        this(round, project -> true);
    }

    public StreamRead(ListCache round, LongPredicate ownsProject) {
        this.round = round;
        this.ownsProject = ownsProject;
    }

    @Override
    public Stream<Item> under(String stream, Predicate<Item> isWanted) {
        JiraList source = Catalogue.source(stream);
        return requested(source, (Request) source.on(round.jira().site()).orElseThrow(), isWanted);
    }

    public StreamRead ofOtherProjects() {
        return new StreamRead(round, ownsProject.negate());
    }

    @Override
    public Stream<Item> of(String stream) {
        return items(Catalogue.source(stream));
    }

    public Jira jira() {
        return round.jira();
    }

    /** From now on, tells of each issue that the stream takes from a list, with its project's key or id. */
    public void onIssue(ObjLongConsumer<String> listener) {
        issueListener = listener;
    }

    /** Whether a parent is still there, though the filter may leave it out. */
    public boolean exists(long parentId) {
        return parentId == Item.NO_PARENT || answered.contains(parentId) || isFilteredOut(parentId);
    }

    /** From now on, the lists under these parents and the lists of parents are each confirmed by a second read. */
    public void doubt(Set<Long> parentIds) {
        doubtedParents = Set.copyOf(parentIds);
    }

    /** Whether all that is listed under a parent was seen. */
    public boolean sawAllOf(long parentId) {
        return parentId == Item.NO_PARENT
                ? !missedWholeList || failingParents().isEmpty()
                : !(missedWholeList || skipped.containsKey(parentId));
    }

    @Override
    public Set<Long> failingParents() {
        return skipped.keySet().stream()
                .filter(parent -> requireNonNull(skipped.get(parent)).problem() instanceof BrokenReply)
                .collect(toSet());
    }

    public boolean isWithheld(long issueId) {
        return round.isWithheld(issueId);
    }

    public Set<Long> outsideFilter(List<Long> issueIds) {
        return round.outsideFilter(issueIds);
    }

    public boolean isFilteredOut(long projectId) {
        return filteredProjects.contains(projectId);
    }

    /** Whether any list came from the search index, from which an issue can be missing for a moment. */
    public boolean searched() {
        return searched;
    }

    /** A hash of just those settings that decided which keys the stream gave in this pass. */
    public long scope(long keying) {
        ListScope scope = round.scope();
        return Fingerprint.of(keying, followedFilter ? scope.identity() : "", searched && scope.withholds());
    }

    public List<SkippedParent> skippedParents() {
        return List.copyOf(skipped.values());
    }

    /** Reads a stream's lists, and gives Jira's refusal if the account may read none of them. */
    public Optional<Refusal> refusalOf(String stream) {
        try {
            of(stream).close();
            return refusalOfAllParents();
        } catch (Refusal refusal) {
            return Optional.of(refusal);
        } catch (BrokenReply saysNothingOfAccess) {
            return Optional.empty();
        }
    }

    /** The refusal of the first parent, if there are parents and the account may read under none of them. */
    public Optional<Refusal> refusalOfAllParents() {
        boolean allForbidden = skipped.keySet().containsAll(answered)
                && skipped.values().stream().allMatch(parent -> ListReader.isUnavailable(parent.problem()));
        return skipped.values().stream()
                .findFirst()
                .filter(parent -> allForbidden)
                .map(parent -> (Refusal) parent.problem());
    }

    private Stream<Item> items(JiraList source) {
        Endpoint endpoint = source.on(round.jira().site()).orElseThrow();
        Stream<Item> items = endpoint instanceof Request request
                ? requested(source, request, parent -> true)
                : embedded((Embedded) endpoint);
        if (AgileObjects.OF_ISSUES.contains(source)) {
            return items.peek(issue -> issueListener.accept(projectOf(source, issue), issue.ownId()));
        }
        return source == ProjectObjects.PROJECTS ? items.filter(this::isWanted) : items;
    }

    private static String projectOf(JiraList source, Item issue) {
        return source == ProjectObjects.ISSUES
                ? Long.toString(issue.parentId())
                : Family.projectKeyOf(issue.json().path("key").asText());
    }

    private boolean isWanted(Item project) {
        if (!round.scope().includes(project.json())) {
            filteredProjects.add(project.ownId());
            return false;
        }
        return ownsProject.test(project.ownId());
    }

    private Stream<Item> embedded(Embedded endpoint) {
        return items(endpoint.source()).flatMap(parent -> {
            JsonNode found = parent.json().at(endpoint.pointer());
            Stream<JsonNode> rows = endpoint.pointer().isEmpty() ? Stream.of(found) : found.valueStream();
            return rows.filter(endpoint.test())
                    .map(parent.asParent(endpoint.source().noun())::holding);
        });
    }

    private Stream<Item> requested(JiraList source, Request request, Predicate<Item> isWanted) {
        searched |= AgileObjects.OF_ISSUES.contains(source);
        followedFilter |= request.paging() == Paging.ISSUE_TOKEN || request.paging() == Paging.ISSUE_OFFSET;
        List<Place> places = request.parent()
                .map(parent -> items(parent)
                        .filter(isWanted)
                        .map(item -> item.asParent(parent.noun()))
                        .distinct()
                        .toList())
                .orElse(List.of(Item.TOP));
        List<Answer> answers = round.answers(source, request, places, this::isDoubted);
        answers.forEach(answer -> note(source, answer));
        if (source.isPrivate()) {
            requireAnyServed(answers);
        }
        return answers.stream().flatMap(answer -> answer.pages().rows().map(answer.place()::holding));
    }

    private static void requireAnyServed(List<Answer> answers) {
        boolean allRefused = answers.stream().allMatch(answer -> ListReader.isUnavailable(answer.problem()));
        if (allRefused && !answers.isEmpty()) {
            throw requireNonNull(answers.get(0).problem());
        }
    }

    /** A missing row that had no parent could have come from any. */
    private boolean isDoubted(Place place) {
        return place.equals(Item.TOP)
                ? !doubtedParents.isEmpty()
                : doubtedParents.contains(place.parentId()) || doubtedParents.contains(Item.NO_PARENT);
    }

    private void note(JiraList source, Answer answer) {
        ConnectException problem = answer.problem();
        Place place = answer.place();
        if (problem == null) {
            if (!place.equals(Item.TOP)) {
                answered.add(place.parentId());
            }
        } else if (place.equals(Item.TOP)) {
            missedWholeList = true;
            if (problem instanceof BrokenReply) {
                // The stream may go on without this list.
                skipped.putIfAbsent(Item.NO_PARENT, new SkippedParent("every " + source.noun(), problem));
            }
            throw problem;
        } else {
            String noun = source.root().noun();
            String name = noun + " " + place.parents().path(noun).path("id").asText();
            skipped.putIfAbsent(place.parentId(), new SkippedParent(name, problem));
        }
    }
}
