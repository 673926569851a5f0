package io.headrace.jira.text;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.privacy.Privacy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.strikethrough.StrikethroughExtension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.renderer.Renderer;
import org.commonmark.renderer.markdown.MarkdownRenderer;
import org.commonmark.renderer.text.LineBreakRendering;
import org.commonmark.renderer.text.TextContentRenderer;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;

/**
 * Converts the texts of one issue. For one thread.
 *
 * <p>It masks no one: the column that takes the text does. Unless personal data is kept, it writes each person in a form
 * that the column finds, and leaves out the names that only the HTML tied to them.
 */
public final class TextConverter {
    private static final List<Extension> GITHUB = List.of(TablesExtension.create(), StrikethroughExtension.create());
    private static final Renderer MARKDOWN =
            MarkdownRenderer.builder().extensions(GITHUB).build();
    private static final Renderer PLAIN = TextContentRenderer.builder()
            .lineBreakRendering(LineBreakRendering.SEPARATE_BLOCKS)
            .build();

    private final boolean plain;
    private final String pageUrl;
    private final Privacy privacy;
    private final JiraHtml jiraHtml;
    /** Several streams ask for the same text. */
    private final Map<String, String> converted = new HashMap<>();

    private TextConverter(boolean plain, String pageUrl, Privacy privacy, JsonNode issue) {
        this.plain = plain;
        this.pageUrl = pageUrl;
        this.privacy = privacy;
        jiraHtml = new JiraHtml(privacy, issue);
    }

    /** Relative links start from {@code pageUrl}. */
    public static TextConverter toMarkdown(String pageUrl, Privacy privacy, JsonNode issue) {
        return new TextConverter(false, pageUrl, privacy, issue);
    }

    public static TextConverter toPlain(String pageUrl, Privacy privacy, JsonNode issue) {
        return new TextConverter(true, pageUrl, privacy, issue);
    }

    public String fromHtml(String html) {
        return converted.computeIfAbsent(html, absent -> {
            Element body =
                    Jsoup.parseBodyFragment(privacy.withoutNames(html), pageUrl).body();
            jiraHtml.simplify(body);
            return write(body);
        });
    }

    /** Text that Jira did not render. In Markdown it is escaped, so that it shows as it was typed. */
    public String fromText(String text) {
        if (plain) {
            return text;
        }
        Element body = new Element("body");
        text.lines().forEach(line -> body.appendText(line).appendElement("br"));
        return write(body);
    }

    private String write(Element body) {
        return (plain ? PLAIN : MARKDOWN)
                .render(Blocks.of(body, plain, privacy))
                .stripTrailing();
    }
}
