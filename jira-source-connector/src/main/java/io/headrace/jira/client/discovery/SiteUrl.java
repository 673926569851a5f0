package io.headrace.jira.client.discovery;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/** A site's address as typed or pasted, which may go on past the context path to some page of Jira's. */
public record SiteUrl(HttpUrl origin, List<String> segments) {
    static final int GATEWAY_DEPTH = 3;

    private static final int DEEPEST_CONTEXT_PATH = 4;
    private static final Pattern PAGE = Pattern.compile(
            "(browse|secure|projects|issues|rest|plugins|servicedesk|wiki"
                    + "|login|[^/]*\\.jspa?|jira/(software|core|servicedesk|polaris|your-work|for-you|dashboards|filters))(/.*)?");

    public static SiteUrl of(HttpUrl url) {
        List<String> segments = url.pathSegments().stream()
                .map(segment -> segment.replaceFirst(";.*", ""))
                .filter(segment -> !segment.isEmpty())
                .toList();
        return new SiteUrl(
                url.newBuilder().encodedPath("/").query(null).fragment(null).build(), segments);
    }

    /**
     * Where the REST API may be, likeliest first. A path such as {@code /issues} can be a context path or a page, so
     * each has to be tried.
     */
    List<HttpUrl> candidates() {
        int likeliest = 0;
        while (likeliest < segments.size() && !isPage(likeliest)) {
            likeliest++;
        }
        Set<HttpUrl> candidates = new LinkedHashSet<>(List.of(prefix(likeliest)));
        for (int length = Math.min(segments.size(), DEEPEST_CONTEXT_PATH); length >= 0; length--) {
            candidates.add(prefix(length));
        }
        return new ArrayList<>(candidates);
    }

    /** Whether this is Cloud's gateway, {@code /ex/jira/<cloud id>}, rather than a site's own address. */
    boolean isGateway() {
        return segments.size() >= GATEWAY_DEPTH && segments.subList(0, 2).equals(List.of("ex", "jira"));
    }

    private boolean isPage(int from) {
        String rest = String.join("/", segments.subList(from, segments.size()));
        return PAGE.matcher(rest.toLowerCase(Locale.ROOT)).matches();
    }

    HttpUrl prefix(int length) {
        HttpUrl.Builder url = origin.newBuilder();
        segments.subList(0, length).forEach(url::addPathSegment);
        return url.build();
    }
}
