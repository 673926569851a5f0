package io.headrace.jira.link;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.jira.privacy.Privacy;
import java.net.URI;
import java.util.Locale;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.AlphaChars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LinkedCommitTest {
    private static final String SHA = "0f".repeat(20);

    @ParameterizedTest
    @CsvSource({
        "https://github.com/acme/cart, /commit/%s, acme, cart",
        "https://github.com/acme/cart, /pull/7/commits/%s#diff-1, acme, cart",
        "https://github.com/acme/commit, .git/commit/%s.patch, acme, commit",
        "https://gitlab.com/acme/shop/cart, /-/commit/%s?view=inline, acme/shop, cart",
        "https://bitbucket.org/acme/cart, /commits/%s/, acme, cart",
        "http://git.example.com:7990/bitbucket/projects/SHOP/repos/cart, /pull-requests/7/commits/%s, SHOP, cart"
    })
    void aCommitsPageNamesItsRepository(String url, String page, String namespace, String name) {
        LinkedCommit commit = LinkedCommit.at(url + page.formatted(SHA.toUpperCase(Locale.ROOT)))
                .orElseThrow();

        assertThat(commit.sha()).isEqualTo(SHA);
        assertThat(Repository.at(commit.repository(), Privacy.KEEP))
                .contains(new Repository(url, URI.create(url).getHost(), namespace, name));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://github.com/a/b/commit/0f0f0f0",
                "https://github.com/a/b/blob/%s",
                "https://example.com/?next=/commit/%s",
                "commit/%s",
                ""
            })
    void otherAddressesAreNoCommits(String address) {
        assertThat(LinkedCommit.at(address.formatted(SHA))).isEmpty();
    }

    @Property(tries = 200, seed = "1")
    void noSecretSurvivesAndCleaningTwiceChangesNothing(
            @ForAll @AlphaChars @StringLength(min = 1, max = 20) String user,
            @ForAll @StringLength(max = 40) String rest) {
        String address =
                "https://" + user + ":hunter2@git.example.com/a/b/commit/" + SHA + "?access_token=hunter2&x=" + rest;
        String clean = LinkAddress.clean(address, Privacy.KEEP);

        assertThat(clean).doesNotContain("hunter2").isEqualTo(LinkAddress.clean(clean, Privacy.KEEP));
        assertThat(LinkedCommit.at(address).flatMap(commit -> Repository.at(commit.repository(), Privacy.KEEP)))
                .map(Repository::url)
                .contains("https://git.example.com/a/b");
    }
}
