package io.headrace.jira.text;

import static java.util.stream.Collectors.joining;

import io.headrace.jira.privacy.Privacy;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.commonmark.ext.gfm.strikethrough.Strikethrough;
import org.commonmark.node.Code;
import org.commonmark.node.Emphasis;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.StrongEmphasis;
import org.commonmark.node.Text;
import org.commonmark.text.Characters;

/** One line of text as a browser would show it, in runs of one style. No run with a style starts or ends in a space. */
final class Line {
    private static final Pattern WEB_ADDRESS = Pattern.compile("https?://[!-~]++");
    /** What Markdown would misread in an address. */
    private static final Pattern UNSAFE_IN_ADDRESS = Pattern.compile("[\\x00- <>\\\\|`]");

    /** An image's text is its description. */
    private record Run(StringBuilder text, Style style, String image) {}

    private final List<Run> runs = new ArrayList<>();
    private boolean owesSpace;

    void text(String text, Style style) {
        StringBuilder run = null;
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            if (Character.isWhitespace(next) || Character.isSpaceChar(next)) {
                owesSpace = true;
            } else if (!Character.isISOControl(next)) {
                if (run == null || owesSpace) {
                    paySpace(style);
                    run = run(style);
                }
                run.append(next);
            }
        }
    }

    void image(String url, String description, Style style) {
        if (url.isEmpty()) {
            text(description, style);
            return;
        }
        Style linked = Style.linkTo(style.link());
        paySpace(linked);
        runs.add(new Run(new StringBuilder(description.strip().replaceAll("\\s+", " ")), linked, url));
    }

    private void paySpace(Style next) {
        if (owesSpace && !runs.isEmpty()) {
            run(runs.get(runs.size() - 1).style.sharedWith(next)).append(' ');
        }
        owesSpace = false;
    }

    private StringBuilder run(Style style) {
        Run last = runs.isEmpty() ? null : runs.get(runs.size() - 1);
        if (last == null || !last.image.isEmpty() || !last.style.equals(style)) {
            last = new Run(new StringBuilder(), style, "");
            runs.add(last);
        }
        return last.text;
    }

    /** An address follows its label, in brackets. */
    List<Node> plain() {
        StringBuilder text = new StringBuilder();
        for (List<Run> group : byLink()) {
            String label = group.stream()
                    .map(run -> labelled(run.text.toString(), run.image))
                    .collect(joining());
            text.append(labelled(label, group.get(0).style.link()));
        }
        return text.isEmpty() ? List.of() : List.of(new Text(text.toString()));
    }

    private static String labelled(String label, String url) {
        if (url.isEmpty() || url.equals(label) || url.equals("mailto:" + label)) {
            return label;
        }
        return label.isEmpty() ? url : label + " (" + url + ")";
    }

    List<Node> markdown(Privacy privacy) {
        // Marks between a name and its address, or inside an id, would hide them from the masking.
        boolean bare = runs.size() > 1 && privacy.mode() != Privacy.Mode.KEEP && privacy.findsPeople(textOf(runs));
        List<Node> nodes = new ArrayList<>();
        for (List<Run> group : byLink()) {
            String url = group.get(0).style.link();
            if (url.isEmpty()) {
                nodes.addAll(styled(group, bare));
            } else if (WEB_ADDRESS.matcher(url).matches()
                    && url.equals(textOf(group))
                    && url.equals(address(url))
                    && group.get(0).image.isEmpty()) {
                nodes.add(verbatim("<" + url + ">"));
            } else {
                Node link = new Link(address(url), null);
                styled(group, bare).forEach(link::appendChild);
                nodes.add(link);
            }
        }
        escapeEnds(nodes);
        return nodes;
    }

    /** The writer misses a plus that would start a list, a mark that would close a heading, and a backslash before a cell's bar. */
    private static void escapeEnds(List<Node> nodes) {
        if (!nodes.isEmpty()
                && nodes.get(0) instanceof Text first
                && first.getLiteral().startsWith("+")) {
            nodes.add(0, verbatim("\\"));
        }
        if (nodes.isEmpty() || !(nodes.get(nodes.size() - 1) instanceof Text last)) {
            return;
        }
        String text = last.getLiteral();
        if (text.endsWith("#") || text.endsWith("\\")) {
            last.setLiteral(text.substring(0, text.length() - 1));
            nodes.add(verbatim(text.endsWith("\\") ? "\\\\ " : "\\" + text.charAt(text.length() - 1)));
        }
    }

    static Node verbatim(String markdown) {
        HtmlInline node = new HtmlInline();
        node.setLiteral(markdown);
        return node;
    }

    private List<List<Run>> byLink() {
        List<List<Run>> groups = new ArrayList<>();
        String link = null;
        for (Run run : runs) {
            if (!run.style.link().equals(link)) {
                link = run.style.link();
                groups.add(new ArrayList<>());
            }
            groups.get(groups.size() - 1).add(run);
        }
        return groups;
    }

    /** Neighbouring text is one node, since the writer escapes each node by itself. */
    private static List<Node> styled(List<Run> runs, boolean bare) {
        List<Node> nodes = new ArrayList<>();
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < runs.size(); i++) {
            Run run = runs.get(i);
            Node marked = null;
            if (!run.image.isEmpty()) {
                marked = around(new Image(address(run.image), null), new Text(run.text.toString()));
            } else if (!bare && run.style.code()) {
                marked = new Code(run.text.toString());
            } else if (!bare && run.style.isEmphasized() && canEmphasize(runs, i)) {
                marked = emphasized(run);
            }
            if (marked == null) {
                text.append(run.text);
            } else {
                move(text, nodes);
                nodes.add(marked);
            }
        }
        move(text, nodes);
        return nodes;
    }

    private static void move(StringBuilder text, List<Node> nodes) {
        if (!text.isEmpty()) {
            nodes.add(new Text(text.toString()));
            text.setLength(0);
        }
    }

    /** Markdown cannot emphasize everything, such as the colon in {@code a:b}. There the text goes without. */
    private static boolean canEmphasize(List<Run> runs, int index) {
        Run run = runs.get(index);
        boolean mixesMarks = run.style.struck() && (run.style.bold() || run.style.italic());
        if (index > 0) {
            Run before = runs.get(index - 1);
            if (before.style.isEmphasized() || !(isBoundary(before, false) || !(mixesMarks || isBoundary(run, true)))) {
                return false;
            }
        }
        return index + 1 == runs.size()
                || isBoundary(runs.get(index + 1), true)
                || !(mixesMarks || isBoundary(run, false));
    }

    /** Whether the run starts, or else ends, with a space or punctuation. */
    private static boolean isBoundary(Run run, boolean atStart) {
        if (!run.image.isEmpty() || run.style.code()) {
            return true;
        }
        int edge = atStart ? run.text.codePointAt(0) : run.text.codePointBefore(run.text.length());
        return edge == ' ' || Characters.isPunctuationCodePoint(edge);
    }

    private static Node emphasized(Run run) {
        Node node = new Text(run.text.toString());
        node = run.style.italic() ? around(new Emphasis("*"), node) : node;
        node = run.style.bold() ? around(new StrongEmphasis("**"), node) : node;
        return run.style.struck() ? around(new Strikethrough("~~"), node) : node;
    }

    private static Node around(Node outer, Node inner) {
        outer.appendChild(inner);
        return outer;
    }

    private static String textOf(List<Run> runs) {
        return runs.stream().map(Run::text).collect(joining());
    }

    private static String address(String url) {
        return UNSAFE_IN_ADDRESS
                .matcher(url)
                .replaceAll(unsafe -> "%%%02X".formatted((int) unsafe.group().charAt(0)));
    }
}
