package io.headrace.jira.text;

import org.jsoup.nodes.Element;

/**
 * What the elements around a piece of text do to it.
 *
 * @param link empty outside a link
 */
record Style(String link, boolean code, boolean bold, boolean italic, boolean struck) {
    static final Style NONE = linkTo("");

    static Style linkTo(String url) {
        return new Style(url, false, false, false, false);
    }

    Style within(Element element) {
        return switch (element.normalName()) {
            case "a" -> new Style(element.attr("href"), code, bold, italic, struck);
            case "tt", "code", "pre" -> new Style(link, true, false, false, false);
            case "b", "strong" -> new Style(link, code, !code, italic, struck);
            case "em", "i", "cite" -> new Style(link, code, bold, !code, struck);
            case "del", "s", "strike" -> new Style(link, code, bold, italic, !code);
            default -> this;
        };
    }

    boolean isEmphasized() {
        return bold || italic || struck;
    }

    /** What a space between the two has of them. */
    Style sharedWith(Style other) {
        return equals(other) ? this : linkTo(link.equals(other.link) ? link : "");
    }
}
