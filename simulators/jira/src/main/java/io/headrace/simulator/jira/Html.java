package io.headrace.simulator.jira;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Renders the little wiki markup that the simulator knows: paragraphs, bold, italics and mentions. */
final class Html {
    private static final Pattern BOLD = Pattern.compile("\\*(\\w[^*\\n]*)\\*");
    private static final Pattern ITALIC = Pattern.compile("\\b_([^_\\n]+)_\\b");
    private static final Pattern MENTION = Pattern.compile("\\[~[^\\]]+]");

    private Html() {}

    static String render(SiteState site, @Nullable String markup) {
        if (markup == null || markup.isEmpty()) {
            return "";
        }
        String html = markup.strip()
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
        html = BOLD.matcher(html).replaceAll("<b>$1</b>");
        html = ITALIC.matcher(html).replaceAll("<em>$1</em>");
        html = MENTION.matcher(html).replaceAll(found -> Matcher.quoteReplacement(mention(site, found.group())));
        return "<p>" + html.replace("\n", "<br/>\n") + "</p>";
    }

    private static String mention(SiteState site, String markup) {
        for (Item user : site.catalogue.list(Kind.USERS)) {
            if (site.people.mention(user.id()).equals(markup)) {
                String name = site.people.name(user.id());
                return "<a href=\"" + site.baseUrl + "/secure/ViewProfile.jspa?" + (site.cloud ? "accountId=" : "name=")
                        + name
                        + "\" class=\"user-hover\" rel=\"" + name + "\""
                        + (site.cloud ? " data-account-id=\"" + name + "\"" : "")
                        + ">" + site.people.displayName(user.id()) + "</a>";
            }
        }
        return markup;
    }
}
