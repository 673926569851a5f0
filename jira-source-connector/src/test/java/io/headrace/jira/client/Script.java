package io.headrace.jira.client;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import okhttp3.Headers;
import okhttp3.Interceptor;
import okhttp3.Protocol;
import okhttp3.Request;
import okhttp3.Response;
import okhttp3.ResponseBody;

/** Stands before a simulated site, notes each request, and answers some of them itself. */
public final class Script implements Interceptor {
    public final List<Request> requests = new CopyOnWriteArrayList<>();
    private final List<Rule> rules = new CopyOnWriteArrayList<>();

    private record Rule(String urlPart, AtomicInteger times, Interceptor answer) {}

    public Script answer(String urlPart, int times, Interceptor answer) {
        rules.add(new Rule(urlPart, new AtomicInteger(times), answer));
        return this;
    }

    public Script always(String urlPart, Interceptor answer) {
        return answer(urlPart, Integer.MAX_VALUE, answer);
    }

    public static Interceptor reply(int status, String body, String... headers) {
        return chain -> new Response.Builder()
                .request(chain.request())
                .protocol(Protocol.HTTP_1_1)
                .code(status)
                .message("")
                .headers(Headers.of(headers))
                .body(ResponseBody.create(body, null))
                .build();
    }

    public List<Request> requestsTo(String urlPart) {
        return requests.stream()
                .filter(request -> request.url().toString().contains(urlPart))
                .toList();
    }

    @Override
    public Response intercept(Chain chain) throws IOException {
        requests.add(chain.request());
        for (Rule rule : rules) {
            if (chain.request().url().toString().contains(rule.urlPart())
                    && rule.times().getAndDecrement() > 0) {
                return rule.answer().intercept(chain);
            }
        }
        return chain.proceed(chain.request());
    }
}
