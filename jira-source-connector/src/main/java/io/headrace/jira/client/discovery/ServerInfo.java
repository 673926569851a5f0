package io.headrace.jira.client.discovery;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Deployment;
import io.headrace.jira.client.JiraRequest;
import io.headrace.jira.client.Site;
import io.headrace.jira.client.http.Addresses;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.Optional;
import okhttp3.HttpUrl;

/** What a site says about itself. */
public record ServerInfo(
        Deployment deployment, Optional<HttpUrl> baseUrl, Optional<HttpUrl> displayUrl, Optional<Instant> time) {
    static final String PATH = "/rest/api/2/serverInfo";
    public static final JiraRequest REQUEST = JiraRequest.get(PATH).essential();

    private static final DateTimeFormatter TIME = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
            .appendPattern("[XXX][XX]")
            .toFormatter(Locale.ROOT);

    public static ServerInfo of(JsonNode reply) {
        if (!reply.has("versionNumbers") && !reply.has("deploymentType") && !reply.has("buildNumber")) {
            throw new BrokenReply("the reply is not Jira's");
        }
        // Clusters call themselves Server or DataCenter, and old releases nothing.
        boolean cloud = reply.path("deploymentType").asText().equalsIgnoreCase("Cloud");
        return new ServerInfo(
                cloud ? Deployment.CLOUD : Deployment.DATA_CENTER,
                Optional.ofNullable(HttpUrl.parse(reply.path("baseUrl").asText())),
                Optional.ofNullable(HttpUrl.parse(reply.path("displayUrl").asText())),
                time(reply.path("serverTime").asText()));
    }

    /** The site's own idea of its address comes first, since that is the same from behind any proxy or gateway. */
    public Site site(HttpUrl reachedAt, boolean oauth) {
        HttpUrl base = baseUrl.orElse(reachedAt);
        String identity = Addresses.withoutTrailingSlash(base).replaceFirst("^https?://", "");
        return new Site(
                deployment,
                Addresses.withoutTrailingSlash(displayUrl.orElse(base)),
                identity,
                oauth && deployment == Deployment.CLOUD);
    }

    private static Optional<Instant> time(String text) {
        try {
            return Optional.of(OffsetDateTime.parse(text, TIME).toInstant());
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }
}
