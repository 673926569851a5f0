package io.headrace.jira.lists;

import io.headrace.jira.client.Refusal;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Jira's lists as they are in one round. Each is requested once, however often it is asked for. */
@FunctionalInterface
public interface Lists {
    /**
     * The items behind a stream of the catalogue, such as {@code boards}. An item may come more than once.
     *
     * @throws Refusal if the whole list is refused. A refused parent only leaves out its own children.
     */
    Stream<Item> of(String stream);

    /** The same under only some of the list's parents, which spares the requests for the others. */
    default Stream<Item> under(String stream, Predicate<Item> isWanted) {
        return of(stream);
    }

    /** The parents, of the lists asked for so far, under which Jira fails to answer. Their children are unknown. */
    default Set<Long> failingParents() {
        return Set.of();
    }
}
