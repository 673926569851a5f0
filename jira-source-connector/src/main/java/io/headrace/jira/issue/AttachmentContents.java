package io.headrace.jira.issue;

import static io.headrace.jira.table.Column.impersonal;
import static io.headrace.jira.table.Column.int64;
import static io.headrace.jira.table.Column.string;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.headrace.ingest.payload.Pointer;
import io.headrace.jira.privacy.Privacy;
import io.headrace.jira.table.Column;
import io.headrace.mirror.row.Row;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** The stream of attachments' contents. Its rows are rendered without a pointer, which the sender fills in. */
public final class AttachmentContents {
    public static final String NAME = "attachment_contents";

    private static final String STORED = "stored";

    /** A file to put into the payload store before its row is sent. */
    public record Download(long attachmentId, String contentType, Struct pending) {
        /** In bytes, if Jira lists it. */
        public @Nullable Long size() {
            return pending.getInt64("size");
        }

        /** The row's value, once the file is stored. */
        public Struct valueWith(Pointer pointer) {
            return copy(pending).put("content", pointer.toStruct());
        }

        /** The row's value if Jira turns out not to have the file. */
        public Struct valueIfMissing() {
            return copy(pending).put("status", "missing");
        }
    }

    private AttachmentContents() {}

    /** What must still be downloaded for a row. */
    public static Optional<Download> downloadFor(Row row) {
        Struct value = row.value();
        if (!STORED.equals(value.get("status")) || value.get("content") != null) {
            return Optional.empty();
        }
        String contentType = Objects.requireNonNullElse(value.getString("mimeType"), "application/octet-stream");
        return Optional.of(new Download(value.getInt64("id"), contentType, value));
    }

    /** The size limit is not part of the shape: a new limit changes the rows that it concerns, and no others. */
    static OwnedStream stream(RecordSettings settings) {
        List<Column> columns = List.of(
                IssueParts.ATTACHMENT_ID.key(),
                string("filename", "filename", "The name it was uploaded with.").freeText(),
                int64("size", "size", "In bytes."),
                impersonal("mimeType", "mimeType", "The media type."),
                impersonal(
                                "status",
                                "size",
                                "`stored`; or why not: `too_large` (over `attachment.max.bytes`), `personal_data` (`personal.data` is not `keep`) or `missing` (Jira has lost the file).")
                        .map(size -> TextNode.valueOf(status(size, settings))),
                Column.supplied(
                        "content", Pointer.SCHEMA, "Where the file is in the payload store. Null unless stored."));
        return new ChildStream(
                        NAME,
                        "A pointer to an attached file, which is copied to the [payload store](payloads.md). No"
                                + " wildcard selects it. On Cloud, your firewall must allow `api.media.atlassian.com`.",
                        IssueList.field("attachment"),
                        ChildStream.table("AttachmentContentRow", columns),
                        settings)
                .neverEdited();
    }

    private static String status(JsonNode size, RecordSettings settings) {
        if (settings.privacy().mode() != Privacy.Mode.KEEP) {
            return "personal_data";
        }
        return size.asLong() > settings.maxAttachmentBytes() ? "too_large" : STORED;
    }

    private static Struct copy(Struct original) {
        Struct copy = new Struct(original.schema());
        original.schema().fields().forEach(field -> copy.put(field, original.get(field)));
        return copy;
    }
}
