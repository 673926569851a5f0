package io.headrace.jira.link;

import io.headrace.jira.privacy.Privacy;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * A repository of code, as its address describes it.
 *
 * @param url the address that people open, with no credentials, {@code .git} or trailing slash
 * @param namespace its owner, group or project; empty if the address has none
 */
public record Repository(String url, String host, String namespace, String name) {
    private static final Pattern ENDING = Pattern.compile("(?:\\.git|(?<=/repos/[^/]{1,200})/browse)?/?$");
    private static final Pattern BITBUCKET_PATH = Pattern.compile("/(?:projects|users)/([^/]++)/repos/[^/]++$");

    /** Empty for what is no web address, and for one that names a person who is to be dropped. */
    public static Optional<Repository> at(@Nullable String address, Privacy privacy) {
        return Optional.ofNullable(address)
                .map(HttpUrl::parse)
                .map(url -> url.newBuilder().query(null).fragment(null).toString())
                .map(url -> privacy.key(LinkAddress.clean(ENDING.matcher(url).replaceFirst(""), privacy)))
                .map(HttpUrl::parse)
                .map(Repository::of);
    }

    private static Repository of(HttpUrl url) {
        List<String> path = url.pathSegments();
        Matcher bitbucket = BITBUCKET_PATH.matcher(url.encodedPath());
        return new Repository(
                url.toString().replaceFirst("/$", ""),
                url.host(),
                bitbucket.find() ? bitbucket.group(1) : String.join("/", path.subList(0, path.size() - 1)),
                path.get(path.size() - 1));
    }
}
