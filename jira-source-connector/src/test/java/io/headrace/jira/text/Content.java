package io.headrace.jira.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.List;
import java.util.regex.Pattern;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.strikethrough.StrikethroughExtension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;

/** What a reader gets from a page, read without the converter. */
public record Content(String text, List<String> links, List<String> images, List<String> code, List<String> cells) {
    private static final List<Extension> GITHUB = List.of(TablesExtension.create(), StrikethroughExtension.create());
    private static final Pattern SPACE = Pattern.compile("(?U)\\s+");

    public static Content ofHtml(String html, String pageUrl) {
        Element body = Jsoup.parseBodyFragment(html, pageUrl).body();
        List<String> images = addresses(body, "img", "src");
        body.select("img").remove();
        return new Content(
                spaced(body.text()),
                addresses(body, "a", "href"),
                images,
                body.select("pre").stream()
                        .map(pre -> pre.wholeText().stripTrailing())
                        .toList(),
                body.select("th, td").stream()
                        .filter(Element::hasText)
                        .map(cell -> cell.elementSiblingIndex() + ": " + spaced(cell.text()))
                        .toList());
    }

    /** With no page to start from, so that an address that stayed relative is missed. */
    public static Content ofMarkdown(String markdown) {
        return ofHtml(html(markdown), "");
    }

    static String html(String markdown) {
        return HtmlRenderer.builder()
                .extensions(GITHUB)
                .build()
                .render(Parser.builder().extensions(GITHUB).build().parse(markdown));
    }

    private static List<String> addresses(Element body, String tag, String attribute) {
        return body.select(tag + "[" + attribute + "]").stream()
                .map(element -> URLDecoder.decode(element.absUrl(attribute), UTF_8))
                .toList();
    }

    private static String spaced(String text) {
        return SPACE.matcher(text).replaceAll(" ").strip();
    }
}
