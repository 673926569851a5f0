package io.headrace.jira.client.http;

import static io.headrace.jira.client.Script.reply;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.headrace.jira.client.InProcessSite;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.JiraRequest;
import io.headrace.jira.client.Script;
import io.headrace.simulator.jira.JiraSimulator;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.AlphaChars;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.StringLength;
import okhttp3.Request;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RedactorTest {
    @Property(seed = "5", tries = 50)
    void removesAPasswordInEverySpelling(
            @ForAll @AlphaChars @StringLength(min = 12, max = 60) String letters,
            @ForAll @CharRange(from = '!', to = '~') @StringLength(max = 5) String signs) {
        String password = signs + letters;
        String header = okhttp3.Credentials.basic("ann", password);
        Redactor redactor = new Redactor(
                new Request.Builder()
                        .url("http://127.0.0.1")
                        .header("Authorization", header)
                        .build(),
                Optional.empty());

        for (String secret : List.of(password, header.substring("Basic ".length()))) {
            for (String spelling : List.of(
                    secret,
                    URLEncoder.encode(URLEncoder.encode(secret, UTF_8), UTF_8),
                    secret.chars().mapToObj(sign -> "&#" + sign + ";").collect(joining()),
                    HexFormat.of().formatHex(secret.getBytes(UTF_8)),
                    Base64.getUrlEncoder().encodeToString((signs + secret + "}").getBytes(UTF_8)))) {
                assertThat(redactor.clean("Cannot use " + spelling + " here")).isEqualTo("Cannot use [removed] here");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {400, 403, 500})
    void anEchoedHeaderReachesNoError(int status) {
        Script script = new Script()
                .always(
                        "/field",
                        chain -> reply(
                                        status,
                                        "{\"message\":\"Got " + chain.request().header("Authorization") + "\"}")
                                .intercept(chain));
        Jira jira = new InProcessSite(JiraSimulator.cloud(), script).client();

        assertThatThrownBy(() -> jira.call(JiraRequest.get("/rest/api/2/field")))
                .hasMessageEndingWith("Got Basic [removed]");
    }
}
