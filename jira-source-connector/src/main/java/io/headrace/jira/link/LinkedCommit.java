package io.headrace.jira.link;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * A commit that an issue points to.
 *
 * @param sha the full hash, in lower case
 * @param repository the address of its repository as Jira gave it, for {@link Repository#at}
 */
public record LinkedCommit(String sha, @Nullable String repository) {
    /** An abbreviated hash would join to nothing. */
    private static final Pattern SHA = Pattern.compile("\\p{XDigit}{40}(?:\\p{XDigit}{24})?");

    /** A commit's page on GitHub, GitLab or Bitbucket, by itself or within a pull request. */
    private static final Pattern PAGE =
            Pattern.compile("(?:/-)?(?:/(?:pull|pull-requests)/\\d++)?/commits?/(" + SHA + ")(?:\\.diff|\\.patch|/)?$");

    /** The commit that an address shows, if it is a commit's. */
    public static Optional<LinkedCommit> at(@Nullable String address) {
        return Optional.ofNullable(address).map(HttpUrl::parse).flatMap(url -> {
            String bare = url.newBuilder().query(null).fragment(null).toString();
            Matcher page = PAGE.matcher(bare);
            return page.find() ? of(page.group(1), bare.substring(0, page.start())) : Optional.empty();
        });
    }

    static Optional<LinkedCommit> of(String hash, @Nullable String repository) {
        return SHA.matcher(hash).matches()
                ? Optional.of(new LinkedCommit(hash.toLowerCase(Locale.ROOT), repository))
                : Optional.empty();
    }
}
