package io.headrace.jira.text;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.privacy.People;
import io.headrace.jira.privacy.Privacy;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** Rewrites what is peculiar to Jira's HTML, such as mentions and emoticons, as ordinary text, links and images. */
final class JiraHtml {
    /** By the name of the image's file. */
    private static final Map<String, String> EMOTICONS = Map.ofEntries(
            Map.entry("smile", "🙂"),
            Map.entry("sad", "🙁"),
            Map.entry("tongue", "😛"),
            Map.entry("biggrin", "😃"),
            Map.entry("wink", "😉"),
            Map.entry("thumbs_up", "👍"),
            Map.entry("thumbs_down", "👎"),
            Map.entry("information", "ℹ️"),
            Map.entry("check", "✅"),
            Map.entry("error", "❌"),
            Map.entry("warning", "⚠️"),
            Map.entry("add", "➕"),
            Map.entry("forbidden", "➖"),
            Map.entry("help_16", "❓"),
            Map.entry("lightbulb_on", "💡"),
            Map.entry("star_yellow", "⭐"),
            Map.entry("flag", "🚩"));

    private static final Pattern SCRIPTED = Pattern.compile("(?i)(?:javascript|vbscript|data):");
    private static final Pattern MENTIONABLE = Pattern.compile("[^\\]\\n]{1,255}");

    private final Privacy privacy;
    private final JsonNode issue;
    private @Nullable Map<String, String> userKeys;

    JiraHtml(Privacy privacy, JsonNode issue) {
        this.privacy = privacy;
        this.issue = issue;
    }

    void simplify(Element body) {
        for (Element element : body.getAllElements()) {
            if (isDecoration(element)) {
                replace(element, "");
            } else if (element.hasClass("user-hover")) {
                replace(element, mention(element));
            } else if (element.nameIs("img") && element.hasClass("emoticon")) {
                replace(element, emoticon(element));
            } else if (element.nameIs("img")) {
                resolve(element, "src");
            } else if (element.nameIs("a")) {
                resolve(element, "href");
            }
        }
    }

    /** Icons, and the status beside a link to an issue: it goes stale, and that issue may be restricted. */
    private static boolean isDecoration(Element element) {
        return element.nameIs("img")
                ? element.hasClass("rendericon") || element.hasClass("icon")
                : element.hasClass("jira-macro-single-issue-export-pdf");
    }

    private String mention(Element link) {
        if (privacy.mode() == Privacy.Mode.KEEP) {
            return link.text().startsWith("@") ? link.text() : "@" + link.text();
        }
        return Stream.of("data-account-id", "data-username", "rel")
                .map(link::attr)
                .filter(MENTIONABLE.asMatchPredicate())
                .findFirst()
                .map(name -> "[~" + userKeys().getOrDefault(name, name) + "]")
                .orElse("");
    }

    /** Data Center mentions people by name, but their pseudonyms come from their keys. */
    private Map<String, String> userKeys() {
        if (userKeys == null) {
            userKeys = new HashMap<>();
            addUserKeys(issue, userKeys);
        }
        return userKeys;
    }

    private static void addUserKeys(JsonNode node, Map<String, String> keys) {
        String name = People.isUser(node) ? People.name(node) : null;
        if (name != null) {
            keys.put(name, Objects.requireNonNullElse(People.id(node), name));
        }
        node.forEach(child -> addUserKeys(child, keys));
    }

    private static String emoticon(Element image) {
        String url = image.attr("src");
        String file = url.substring(url.lastIndexOf('/') + 1);
        String name = file.split("\\.", -1)[0];
        return EMOTICONS.getOrDefault(name, ":" + name + ":");
    }

    /** Makes the address absolute. One that holds a person loses its label, which may be their name. */
    private void resolve(Element element, String attribute) {
        String url = element.absUrl(attribute);
        if (url.isEmpty() || SCRIPTED.matcher(url).lookingAt()) {
            element.removeAttr(attribute);
        } else if (privacy.findsPeople(url)) {
            replace(element, url.replaceFirst("(?i)^mailto:", ""));
        } else if (element.attributes().asList().stream().anyMatch(other -> privacy.findsPeople(other.getValue()))
                && !element.hasClass("issue-link")) {
            replace(element, url);
        } else {
            element.attr(attribute, url);
        }
    }

    /** In place, since taking an element out costs as much as it has siblings. */
    private static void replace(Element element, String text) {
        element.tagName("span").clearAttributes().text(text);
    }
}
