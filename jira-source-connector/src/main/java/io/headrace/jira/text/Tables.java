package io.headrace.jira.text;

import java.util.ArrayList;
import java.util.List;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.ext.gfm.tables.TableBody;
import org.commonmark.ext.gfm.tables.TableCell;
import org.commonmark.ext.gfm.tables.TableHead;
import org.commonmark.ext.gfm.tables.TableRow;
import org.commonmark.node.HardLineBreak;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;
import org.commonmark.node.Text;

/** Lays out rows of converted cells. */
final class Tables {
    private Tables() {}

    /** Markdown needs a header, and drops the cells beyond it, so it is made as wide as the widest row. */
    static Node markdown(List<List<Node>> rows, boolean hasHeader) {
        List<Node> header = new ArrayList<>(hasHeader ? rows.get(0) : List.of());
        int width = rows.stream().mapToInt(List::size).max().orElseThrow();
        while (header.size() < width) {
            header.add(new TableCell());
        }
        Node head = new TableHead();
        head.appendChild(row(header));
        Node body = new TableBody();
        rows.stream().skip(hasHeader ? 1 : 0).map(Tables::row).forEach(body::appendChild);
        Node table = new TableBlock();
        table.appendChild(head);
        table.appendChild(body);
        return table;
    }

    /** A line for each row. */
    static Node plain(List<List<Node>> rows) {
        Node lines = new Paragraph();
        for (List<Node> row : rows) {
            if (lines.getFirstChild() != null) {
                lines.appendChild(new HardLineBreak());
            }
            for (int i = 0; i < row.size(); i++) {
                lines.appendChild(new Text(i == 0 ? "" : " | "));
                while (row.get(i).getFirstChild() != null) {
                    lines.appendChild(row.get(i).getFirstChild());
                }
            }
        }
        return lines;
    }

    private static Node row(List<Node> cells) {
        Node row = new TableRow();
        cells.forEach(row::appendChild);
        return row;
    }
}
