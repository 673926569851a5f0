package io.headrace.jira;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.headrace.jira.privacy.Privacy;
import java.io.IOException;
import java.util.Objects;
import okhttp3.Interceptor;
import okhttp3.Response;
import okhttp3.ResponseBody;

/** Takes people out of Jira's error messages as they arrive, since logs, events and the task's status quote them. */
record MaskedErrors(Privacy privacy) implements Interceptor {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int MAX_BYTES = 256 * 1024;

    @Override
    public Response intercept(Chain chain) throws IOException {
        Response response = chain.proceed(chain.request());
        if (response.code() < 400 || privacy.mode() == Privacy.Mode.KEEP) {
            return response;
        }
        try (response) {
            ResponseBody body = response.peekBody(MAX_BYTES);
            return response.newBuilder()
                    .body(ResponseBody.create(masked(body.string()), body.contentType()))
                    .build();
        }
    }

    private String masked(String body) {
        try {
            return privacy.jsonWithoutPeople(JSON.readTree(body)).toString();
        } catch (JsonProcessingException notJson) {
            return Objects.toString(privacy.withoutPeople(body), "");
        }
    }
}
