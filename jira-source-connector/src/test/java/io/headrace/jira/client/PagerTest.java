package io.headrace.jira.client;

import static io.headrace.jira.client.Script.reply;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.simulator.jira.Fault;
import io.headrace.simulator.jira.JiraSimulator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class PagerTest {
    private static final JiraRequest LIST = JiraRequest.get("/list");

    private final Script script = new Script();
    private final InProcessSite site = new InProcessSite(JiraSimulator.cloud().issues(10), script);

    enum Shape {
        TOTAL,
        IS_LAST,
        BARE
    }

    @Property(seed = "1", tries = 60)
    void readsEveryRowWhateverThePageSizes(
            @ForAll @IntRange(max = 30) int rows, @ForAll @IntRange(min = 1, max = 7) int size, @ForAll Shape shape) {
        Script pages = new Script().always("/list", chain -> {
            String asked = chain.request().url().queryParameter("startAt");
            int from = asked == null ? 0 : Integer.parseInt(asked);
            int to = Math.min(rows, from + 1 + (from + size - 1) % size);
            List<Integer> page = IntStream.range(from, to).boxed().toList();
            String body = switch (shape) {
                case TOTAL -> "{\"values\":%s,\"maxResults\":50,\"total\":%d}".formatted(page, rows);
                case IS_LAST -> "{\"values\":%s,\"isLast\":%s}".formatted(page, to == rows);
                case BARE -> page.toString();
            };
            return reply(200, body).intercept(chain);
        });
        Jira jira = site.client(site.settings(), site.newWorker(pages));

        assertThat(Pager.offset(shape == Shape.BARE ? "" : "/values").readAll(jira, LIST, JsonNode::asInt))
                .isEqualTo(IntStream.range(0, rows).boxed().toList());
    }

    @Property(seed = "2", tries = 150)
    void readsEachShownRowOnceWhateverTheTotalSays(
            @ForAll @IntRange(min = 1, max = 30) int rows,
            @ForAll @IntRange(min = 3, max = 7) int size,
            @ForAll @IntRange(min = 1, max = 25) int firstHidden,
            @ForAll @IntRange(max = 6) int hidden,
            @ForAll @IntRange(max = 100) int excess) {
        IntPredicate shown = row -> row < firstHidden || row >= firstHidden + hidden;
        Jira jira = listing(from -> "{\"values\":%s,\"maxResults\":%d,\"total\":%d}"
                .formatted(
                        IntStream.range(from, Math.min(rows, from + size))
                                .filter(shown)
                                .boxed()
                                .toList(),
                        size,
                        rows + excess));

        assertThat(Pager.offset("/values").readAll(jira, LIST, JsonNode::asInt))
                .isEqualTo(IntStream.range(0, rows).filter(shown).boxed().toList());
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2, 3})
    void readsPastATotalThatIsTooLow(int total) {
        Jira jira = listing(from -> "{\"values\":%s,\"maxResults\":2,\"total\":%d}"
                .formatted(IntStream.range(from, Math.min(5, from + 2)).boxed().toList(), total));

        assertThat(Pager.offset("/values").readAll(jira, LIST, JsonNode::asInt)).containsExactly(0, 1, 2, 3, 4);
    }

    @Test
    void aListWhoseLaterPagesAreAllEmptyIsBroken() {
        Jira jira =
                listing(from -> "{\"values\":%s,\"maxResults\":2,\"total\":4}".formatted(from == 0 ? "[1,2]" : "[]"));

        assertThatThrownBy(() -> Pager.offset("/values").readAll(jira, LIST)).isInstanceOf(BrokenReply.class);
    }

    private Jira listing(IntFunction<String> pageAt) {
        Script pages = new Script().always("/list", chain -> {
            String asked = chain.request().url().queryParameter("startAt");
            return reply(200, pageAt.apply(asked == null ? 0 : Integer.parseInt(asked)))
                    .intercept(chain);
        });
        return site.client(site.settings(), site.newWorker(pages));
    }

    static Stream<Fault> pagingFaults() {
        return Stream.of(Fault.repeatedToken(), Fault.emptyPage(), Fault.shortPage(), Fault.emptyBody());
    }

    @ParameterizedTest
    @MethodSource("pagingFaults")
    void followsTokensThroughFaults(Fault fault) {
        site.simulator.faults().add(fault.on("search").after(1));
        JiraRequest search = JiraRequest.post("/rest/api/2/search/jql")
                .with("jql", "project is not EMPTY ORDER BY created ASC, key ASC")
                .with("maxResults", 3);

        assertThat(Pager.token("/issues")
                        .readAll(site.client(), search, row -> row.path("id").asLong()))
                .containsExactlyInAnyOrderElementsOf(site.simulator.truth().ids());
    }

    @Test
    void startsOverWhenTheListShrinksUnderIt() {
        script.answer("/list", 1, reply(200, "{\"values\":[1,2],\"total\":4}"))
                .answer("/list", 1, reply(200, "{\"values\":[4],\"total\":3}"))
                .answer("/list", 1, reply(200, "{\"values\":[2,3,4],\"total\":3}"));

        assertThat(Pager.offset("/values").readAll(site.client(), LIST, JsonNode::asInt))
                .containsExactly(2, 3, 4);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"values\":[],\"total\":5}",
                "{\"values\":[],\"isLast\":false}",
                "{\"values\":[1],\"startAt\":0,\"total\":5}",
                "{\"values\":[1]}"
            })
    void neverTakesAnUnfinishedListForAWholeOne(String page) {
        script.always("/list", reply(200, page));

        assertThatThrownBy(() -> Pager.offset("/values").readAll(site.client(), LIST))
                .isInstanceOf(BrokenReply.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"values\":[1],\"nextPageToken\":\"same\"}", "{\"values\":[1],\"isLast\":false}"})
    void failsOnATokenThatRepeatsOrIsMissing(String page) {
        script.always("/list", reply(200, page));

        assertThatThrownBy(() -> Pager.token("/values").readAll(site.client(), LIST))
                .hasMessageContaining("token");
    }
}
