package io.headrace.ingest.payload;

import java.io.IOException;
import java.util.List;
import java.util.function.Function;

/**
 * Steps that turn rows into payloads. Each takes the step that follows it:
 *
 * <pre>{@code
 * try (Step<Order> orders = mapping(Order::columns, chunking(100_000, csv(header, payload -> context.emit(...))))) {
 *     for (Order order : source) orders.accept(order);
 *     orders.flush();
 * }
 * }</pre>
 */
public final class Steps {
    private Steps() {}

    public static <T, R> Step<T> mapping(Function<? super T, ? extends R> mapping, Step<R> next) {
        return new Link<>(next) {
            @Override
            public void accept(T item) throws IOException, InterruptedException {
                next.accept(mapping.apply(item));
            }
        };
    }

    /** Flushes the next step after every so many items. */
    public static <T> Step<T> chunking(long itemsPerChunk, Step<T> next) {
        return new Link<>(next) {
            private long items;

            @Override
            public void accept(T item) throws IOException, InterruptedException {
                next.accept(item);
                if (++items >= itemsPerChunk) {
                    flush();
                }
            }

            @Override
            public void flush() throws IOException, InterruptedException {
                items = 0;
                next.flush();
            }
        };
    }

    /**
     * Collects rows in a temporary file and, when flushed, hands them on as one RFC 4180 file in UTF-8 with a header.
     * Every value is quoted and a null is not, so null and empty text stay distinct. Only a null that is alone in its row is written as empty text, since readers skip a blank line. The payload is stored gzipped, and
     * can be read only until the next step returns.
     */
    public static Step<List<?>> csv(List<String> header, Step<Payload> next) {
        return new CsvStep(header, next);
    }

    /** Has payloads stored gzipped, whatever their type. */
    public static Step<Payload> compressing(Step<Payload> next) {
        return mapping(Payload::compressed, next);
    }

    private abstract static class Link<T> implements Step<T> {
        private final Step<?> following;

        Link(Step<?> following) {
            this.following = following;
        }

        @Override
        public void flush() throws IOException, InterruptedException {
            following.flush();
        }

        @Override
        public void close() throws IOException {
            following.close();
        }
    }
}
