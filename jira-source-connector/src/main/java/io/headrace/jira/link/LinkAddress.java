package io.headrace.jira.link;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.headrace.jira.json.Text;
import io.headrace.jira.privacy.Privacy;
import io.headrace.jira.table.Column;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes the addresses in links fit for a record. */
final class LinkAddress {
    private static final Pattern SIGN_IN = Pattern.compile("(?<=://)[^/?#\\s]*@");
    private static final Pattern PARAMETER = Pattern.compile("(?<=[?&;#])([\\w.-]++)=[^&;#\\s]*+");
    private static final Pattern SECRET_NAME = Pattern.compile(
            "(?i).*(?:token|secret|passw(?:or)?d|signature|credential|(?:api|access|private|auth)[-_]?key|sessionid)|key|sig|jwt|auth|pwd|code");

    /** Bitbucket Data Center keeps a person's repositories under their user name. */
    private static final Pattern OWNER =
            Pattern.compile("(?<=/users/)[^/]++(?=/repos/)|(?<=/(?:projects|scm)/~)[^/]++");

    private LinkAddress() {}

    /** Credentials go in every mode. Null if the address names a person who is to be dropped. */
    static @Nullable String clean(@Nullable String address, Privacy privacy) {
        if (address == null) {
            return null;
        }
        String open = PARAMETER
                .matcher(SIGN_IN.matcher(address).replaceAll(""))
                .replaceAll(found -> SECRET_NAME.matcher(found.group(1)).matches() ? "$1=" : "$0");
        Matcher owner = OWNER.matcher(open);
        if (privacy.mode() == Privacy.Mode.DROP) {
            return owner.find() ? null : open;
        }
        return owner.replaceAll(name -> Matcher.quoteReplacement(requireNonNull(privacy.id(name.group()))));
    }

    /** A text column whose addresses are cleaned. */
    static Column column(String name, String path, String doc, Privacy privacy) {
        return Column.string(name, path, doc).map(value -> {
            String clean = clean(Text.of(value), privacy);
            return clean == null ? MissingNode.getInstance() : TextNode.valueOf(clean);
        });
    }
}
