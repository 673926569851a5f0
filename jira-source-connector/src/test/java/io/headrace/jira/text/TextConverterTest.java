package io.headrace.jira.text;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.MissingNode;
import io.headrace.jira.privacy.PlantedPeople;
import io.headrace.jira.privacy.Privacy;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jsoup.nodes.Entities;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextConverterTest {
    private static final String PAGE = "https://jira.example.com/jira/browse/AB-1";
    private static final String EVERYTHING = """
            <h2><a name="Steps"></a>Steps <img class="emoticon" src="/images/icons/emoticons/warning.png" alt=""/></h2>
            <p>Ask <a href="/secure/ViewProfile.jspa?name=ann" class="user-hover" rel="ann">Ann Example</a> about
            <span class="jira-issue-macro"> <a href="/jira/browse/AB-2" class="issue-link" title="Secret">
            <img class="icon" src="/type.svg"/> AB-2 </a>
            <span class="aui-lozenge jira-macro-single-issue-export-pdf">Done</span> </span><br/>
            <b>Run </b><tt>make all</tt>, <del>not</del> <em>10<sup>3</sup></em> times: <a href="https://x.example/a_b">https://x.example/a_b</a></p>
            <ol><li>one<ul><li>inner</li></ul></li><li>two</li></ol>
            <div class="code panel"><div class="codeHeader panelHeader"><b>A.java</b></div><div class="codeContent panelContent">
            <pre class="code-java">
            <span class="code-keyword">if</span> (a &lt; b)
                run();
            </pre></div></div>
            <div class="preformatted panel"><div class="preformattedContent panelContent"><pre>``` *x*</pre></div></div>
            <div class='table-wrap'><table class='confluenceTable'><tbody>
            <tr><th class='confluenceTh'>Name</th><th class='confluenceTh'>Value</th></tr>
            <tr><td class='confluenceTd'>a|b</td><td class='confluenceTd'><ul><li>x</li><li>y</li></ul></td></tr>
            </tbody></table></div>
            <blockquote><p>Quoted <a href="javascript:run()">here</a></p></blockquote>
            <p><span class="image-wrap"><img src="/jira/secure/attachment/1/a b.png" alt="plan"/></span>
            <span class="nobr"><a href="/jira/secure/attachment/2/log.txt" title="log.txt attached to AB-1">log.txt<sup><img
            class="rendericon" src="/images/icons/link_attachment_7.gif" alt=""/></sup></a></span></p>
            """;
    private static final List<String> WORDS = List.of(
            "word", "word", "a", "é", "日本", "😀", " ", " ", " ", "\u00a0", "*", "**", "_", "`", "```", "~", "~~", "#",
            "-", "---", "+", "=", "1.", "2)", "!", "[", "]", "(", ")", "<", ">", "<b>", "&", "&amp;", "\\", "|", ":",
            ".", "\"");

    private static TextConverter markdown() {
        return TextConverter.toMarkdown(PAGE, Privacy.KEEP, MissingNode.getInstance());
    }

    private static TextConverter plain() {
        return TextConverter.toPlain(PAGE, Privacy.KEEP, MissingNode.getInstance());
    }

    @Test
    void writesWhatJiraRendersAsMarkdown() {
        assertThat(markdown().fromHtml(EVERYTHING)).isEqualTo("""
                ## Steps ⚠️

                Ask @Ann Example about [AB-2](https://jira.example.com/jira/browse/AB-2) \s
                **Run** `make all`, ~~not~~ *10^3* times: <https://x.example/a_b>

                1. one
                   - inner
                2. two

                **A.java**

                ```java
                if (a < b)
                    run();
                ```

                ````
                ``` *x*
                ````

                |Name|Value|
                |---|---|
                |a\\|b|• x<br>• y|

                > Quoted here

                ![plan](https://jira.example.com/jira/secure/attachment/1/a%20b.png) \
                [log.txt](https://jira.example.com/jira/secure/attachment/2/log.txt)""");
    }

    @Test
    void writesWhatJiraRendersAsPlainText() {
        assertThat(plain().fromHtml(EVERYTHING)).isEqualTo("""
                Steps ⚠️

                Ask @Ann Example about AB-2 (https://jira.example.com/jira/browse/AB-2)
                Run make all, not 10^3 times: https://x.example/a_b

                1. one
                   - inner
                2. two

                A.java

                if (a < b)
                    run();

                ``` *x*

                Name | Value
                a|b | • x • y

                Quoted here

                plan (https://jira.example.com/jira/secure/attachment/1/a b.png) \
                log.txt (https://jira.example.com/jira/secure/attachment/2/log.txt)""");
    }

    @Test
    void textThatJiraDidNotRenderStaysText() {
        String text = "# a <b> *c*\n- d\n\ne";

        assertThat(plain().fromText(text)).isEqualTo(text);
        assertThat(Content.html(markdown().fromText(text)))
                .isEqualTo("<p># a &lt;b&gt; *c*<br />\n- d</p>\n<p>e</p>\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"<blockquote>", "<ul><li>", "<b><i>", "<table><tr><td>", "<div><sup>", "<p>a<br>"})
    void deepOrLongTextKeepsItsEndAndItsSize(String opening) {
        String html = opening.repeat(10_000) + "end";

        assertThat(List.of(markdown().fromHtml(html), plain().fromHtml(html)))
                .allSatisfy(text -> assertThat(text).contains("end").hasSizeLessThan(html.length()));
    }

    @Property(tries = 500, seed = "1")
    void textLinksCodeAndTablesSurvive(@ForAll long seed) {
        String html = "<p>x</p>" + blocks(new SplittableRandom(seed), 0);
        String markdown = markdown().fromHtml(html);
        Content expected = Content.ofHtml(html, PAGE);

        assertThat(Content.ofMarkdown(markdown))
                .as("%s%nas%n%s", html, markdown)
                .isEqualTo(expected);
        assertThat(plain().fromHtml(html).chars().boxed().toList())
                .containsSubsequence(
                        expected.text().replace(" ", "").chars().boxed().toList());
    }

    @Property(tries = 1000, seed = "1")
    void maskingFindsPeopleHoweverTheyWereWritten(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        String id = PlantedPeople.identity(random);
        String html = List.of(
                        "<p>" + Entities.escape(PlantedPeople.text(random)) + "</p>",
                        "<table><tr><td><tt>" + Entities.escape(PlantedPeople.text(random)) + "</tt></td></tr></table>",
                        "<a class=\"user-hover\" rel=\"planted_name\" href=\"/x\"><b>Ann [Planted]</b></a>",
                        "<a href=\"/jira/people/" + id + "\" title=\"Ann Planted\">Ann <em>Planted</em></a>",
                        "<img src=\"/secure/useravatar?ownerId=" + id + "\" alt=\"Ann Planted\">",
                        "<a href=\"/x\" data-account-id=\"" + id + "\">Ann Planted</a>",
                        "<b>Ann Planted</b> &lt;<a href=\"mailto:" + id + "\">" + id + "</a>&gt;",
                        "<div>".repeat(100) + "<a class=\"user-hover\" rel=\"" + id + "\">Ann Planted</a>")
                .get(random.nextInt(8));
        Privacy privacy = Privacy.pseudonymize("a-key-for-pseudonyms");

        for (TextConverter converter : List.of(
                TextConverter.toMarkdown(PAGE, privacy, MissingNode.getInstance()),
                TextConverter.toPlain(PAGE, privacy, MissingNode.getInstance()))) {
            assertThat(String.valueOf(privacy.text(converter.fromHtml(html))))
                    .as(html)
                    .doesNotContainPattern(PlantedPeople.TRACE);
        }
    }

    private static String blocks(SplittableRandom random, int depth) {
        return some(random, () -> switch (random.nextInt(depth < 3 ? 9 : 5)) {
            case 0, 1 -> tag("p", inlines(random, 0) + "<br/>\n" + inlines(random, 0));
            case 2 -> tag("h" + random.nextInt(1, 7), inlines(random, 0));
            case 3 -> "<hr/>" + tag("pre", "x" + words(random) + "\n\n\t" + words(random) + "x");
            case 4 -> tag("table", some(random, () -> row(random, random.nextBoolean() ? "th" : "td")));
            case 5 -> tag("blockquote", blocks(random, depth + 1));
            case 6 -> tag("ol", some(random, () -> tag("li", inlines(random, 0) + blocks(random, depth + 1))));
            case 7 -> tag("ul", some(random, () -> tag("li", blocks(random, depth + 1))));
            default -> tag("ul", some(random, () -> tag("li", "x" + inlines(random, 0))));
        });
    }

    private static String row(SplittableRandom random, String cell) {
        return tag("tr", some(random, () -> tag(cell, "x" + inlines(random, 0))));
    }

    private static String inlines(SplittableRandom random, int depth) {
        return some(random, () -> switch (random.nextInt(depth < 2 ? 8 : 3)) {
            case 0, 1, 2 -> words(random);
            case 3 -> depth > 0 ? "" : "<a href=\"/" + address(random) + "\">" + inlines(random, 1) + "x</a>";
            case 4 -> "<img src=\"/" + address(random) + "\" alt=\"" + words(random) + "\">";
            default -> tag(List.of("b", "em", "del", "tt", "ins").get(random.nextInt(5)), inlines(random, depth + 1));
        });
    }

    private static String address(SplittableRandom random) {
        return random.nextInt(1_000_000) + words(random) + "x";
    }

    private static String words(SplittableRandom random) {
        return Entities.escape(some(random, () -> WORDS.get(random.nextInt(WORDS.size()))));
    }

    private static String some(SplittableRandom random, Supplier<String> part) {
        return Stream.generate(part).limit(random.nextInt(1, 4)).collect(joining());
    }

    private static String tag(String name, String content) {
        return "<" + name + ">" + content + "</" + name + ">";
    }
}
