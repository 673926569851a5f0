package io.headrace.jira.client;

import okhttp3.Interceptor;
import okhttp3.Response;

/** Counts the requests that a metered site refuses, and can hide what it says of its quota. */
public final class QuotaReplies {
    private int refused;

    public Interceptor watching(boolean withHeaders) {
        return chain -> {
            Response response = chain.proceed(chain.request());
            refused += response.code() == 429 ? 1 : 0;
            return withHeaders
                    ? response
                    : response.newBuilder()
                            .removeHeader("RateLimit")
                            .removeHeader("RateLimit-Policy")
                            .build();
        };
    }

    public int refused() {
        return refused;
    }
}
