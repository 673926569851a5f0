package io.headrace.jira.text;

import static java.util.stream.Collectors.joining;

import io.headrace.jira.privacy.Privacy;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.commonmark.ext.gfm.tables.TableCell;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.BulletList;
import org.commonmark.node.Document;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HardLineBreak;
import org.commonmark.node.Heading;
import org.commonmark.node.ListBlock;
import org.commonmark.node.ListItem;
import org.commonmark.node.Node;
import org.commonmark.node.OrderedList;
import org.commonmark.node.Paragraph;
import org.commonmark.node.Text;
import org.commonmark.node.ThematicBreak;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;
import org.jspecify.annotations.Nullable;

/** Maps HTML's blocks to Markdown's. An instance fills one container: the document, a quote, an item or a cell. */
final class Blocks {
    /** Below this many elements only the text is kept, which bounds both the stack and the indentation. */
    private static final int DEEPEST = 64;

    private static final Pattern LANGUAGE = Pattern.compile("code-[\\w+#-]{1,30}");

    private final Node container;
    private final boolean plain;
    private final Privacy privacy;
    /** A heading or a cell is one line of Markdown, and can hold no blocks. */
    private final boolean isOneLine;

    private Line line = new Line();
    private @Nullable Paragraph paragraph;

    private Blocks(Node container, boolean plain, Privacy privacy) {
        this.container = container;
        this.plain = plain;
        this.privacy = privacy;
        isOneLine = container instanceof Heading || container instanceof TableCell;
    }

    static Node of(Element body, boolean plain, Privacy privacy) {
        return new Blocks(new Document(), plain, privacy).fill(body, Style.NONE, 0);
    }

    private Node fill(Element element, Style style, int depth) {
        children(element, style, depth);
        endParagraph();
        return container;
    }

    private Node filled(Node inner, Element element, Style style, int depth) {
        return new Blocks(inner, plain, privacy).fill(element, style, depth);
    }

    private void children(Element parent, Style style, int depth) {
        parent.childNodes().forEach(child -> node(child, style, depth));
    }

    private void node(org.jsoup.nodes.Node node, Style style, int depth) {
        if (node instanceof TextNode text) {
            line.text(text.getWholeText(), style);
        } else if (node instanceof Element element && depth < DEEPEST) {
            element(element, style.within(element), depth + 1);
        } else if (node instanceof Element element) {
            line.text(" " + element.text() + " ", style);
        }
    }

    private void element(Element element, Style style, int depth) {
        switch (element.normalName()) {
            case "br" -> {
                if (!endLine()) {
                    paragraph = null;
                }
            }
            case "img" -> line.image(element.attr("src"), element.attr("alt"), style);
            case "a" -> {
                children(element, style, depth);
                if (!element.hasText() && element.selectFirst("img[src]") == null) {
                    line.text(element.attr("href"), style);
                }
            }
            case "sup", "sub" -> {
                // Without a mark, ten to the third would read as 103.
                String mark = element.nameIs("sup") ? "^" : "_";
                line.text(element.hasText() ? mark : "", style);
                children(element, style, depth);
            }
            case "p",
                    "div",
                    "pre",
                    "hr",
                    "blockquote",
                    "ul",
                    "ol",
                    "li",
                    "table",
                    "tr",
                    "td",
                    "th",
                    "caption",
                    "dt",
                    "dd",
                    "h1",
                    "h2",
                    "h3",
                    "h4",
                    "h5",
                    "h6" -> {
                endParagraph();
                if (isOneLine) {
                    flattened(element, style, depth);
                } else {
                    block(element, style, depth);
                }
                endParagraph();
            }
            default -> children(element, style, depth);
        }
    }

    private void block(Element element, Style style, int depth) {
        String name = element.normalName();
        switch (name) {
            case "pre" -> code(element);
            case "ul" -> {
                BulletList list = new BulletList();
                list.setMarker("-");
                list(list, element, style, depth);
            }
            case "ol" -> list(new OrderedList(), element, style, depth);
            case "table" -> table(element, style, depth);
            case "h1", "h2", "h3", "h4", "h5", "h6" -> {
                Heading heading = new Heading();
                heading.setLevel(name.charAt(1) - '0');
                addUnlessEmpty(filled(heading, element, style, depth));
            }
            default -> {
                if (name.equals("hr") && !plain) {
                    container.appendChild(new ThematicBreak());
                } else if (name.equals("blockquote") && !plain) {
                    addUnlessEmpty(filled(new BlockQuote(), element, style, depth));
                } else {
                    children(element, style, depth);
                }
            }
        }
    }

    private void flattened(Element element, Style style, int depth) {
        if (element.nameIs("pre")) {
            element.wholeText().lines().forEach(code -> {
                line.text(code, style);
                endLine();
            });
        } else {
            line.text(element.nameIs("li") ? "• " : "", Style.NONE);
            children(element, style, depth);
        }
    }

    private void code(Element pre) {
        String code = pre.wholeText()
                .stripTrailing()
                .lines()
                .dropWhile(String::isBlank)
                .collect(joining("\n"));
        if (code.isEmpty()) {
            return;
        }
        FencedCodeBlock block = new FencedCodeBlock();
        block.setLiteral(code + "\n");
        pre.classNames().stream()
                .filter(LANGUAGE.asMatchPredicate())
                .findFirst()
                .ifPresent(name -> block.setInfo(name.substring("code-".length())));
        container.appendChild(block);
    }

    private void list(ListBlock list, Element element, Style style, int depth) {
        list.setTight(true);
        for (var child : element.childNodes()) {
            Blocks item = new Blocks(new ListItem(), plain, privacy);
            item.node(child, style, depth);
            item.endParagraph();
            Node first = item.container.getFirstChild();
            if (first != null) {
                list.appendChild(item.container);
                Node second = first.getNext();
                // Only a list can follow a paragraph without a blank line.
                if (second != null
                        && !(first instanceof Paragraph && second instanceof ListBlock && second.getNext() == null)) {
                    list.setTight(false);
                }
            }
        }
        addUnlessEmpty(list);
    }

    private void table(Element table, Style style, int depth) {
        List<List<Node>> rows = new ArrayList<>();
        boolean hasHeader = false;
        for (Element part : table.children()) {
            if (part.nameIs("caption")) {
                element(part, style, depth + 1);
                continue;
            }
            for (Element row : part.children()) {
                if (row.nameIs("tr") && row.childrenSize() > 0) {
                    hasHeader |= rows.isEmpty() && row.children().stream().allMatch(cell -> cell.nameIs("th"));
                    rows.add(row.children().stream()
                            .map(cell -> filled(new TableCell(), cell, style, depth + 3))
                            .toList());
                }
            }
        }
        if (!rows.isEmpty()) {
            container.appendChild(plain ? Tables.plain(rows) : Tables.markdown(rows, hasHeader));
        }
    }

    private void addUnlessEmpty(Node block) {
        if (block.getFirstChild() != null) {
            container.appendChild(block);
        }
    }

    private void endParagraph() {
        endLine();
        paragraph = null;
    }

    /** False if the line was empty. */
    private boolean endLine() {
        List<Node> inlines = plain ? line.plain() : line.markdown(privacy);
        line = new Line();
        if (inlines.isEmpty()) {
            return false;
        }
        if (!isOneLine && paragraph == null) {
            paragraph = new Paragraph();
            container.appendChild(paragraph);
        }
        Node parent = paragraph == null ? container : paragraph;
        if (parent.getFirstChild() != null) {
            parent.appendChild(lineBreak());
        }
        inlines.forEach(parent::appendChild);
        return true;
    }

    private Node lineBreak() {
        if (!isOneLine) {
            return new HardLineBreak();
        }
        return (plain || container instanceof Heading) ? new Text(" ") : Line.verbatim("<br>");
    }
}
