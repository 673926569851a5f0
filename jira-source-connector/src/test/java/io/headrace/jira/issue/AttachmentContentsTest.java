package io.headrace.jira.issue;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.ingest.payload.Pointer;
import io.headrace.jira.issue.AttachmentContents.Download;
import io.headrace.jira.table.RoundTrip;
import io.headrace.mirror.row.Row;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.api.Test;

class AttachmentContentsTest {
    private static final String FILES =
            "attachment:[{id:'1',filename:'../a',size:1024,mimeType:'text/plain'},{id:'2',size:1025}]";

    private static List<Row> rows(String setting) {
        Family family =
                TestIssues.only(AttachmentContents.NAME, setting).render(TestIssues.issue(FILES), FieldCatalog.EMPTY);
        return TestIssues.rows(family, AttachmentContents.NAME);
    }

    private static Optional<Download> download(Row row) {
        return AttachmentContents.downloadFor(row);
    }

    @Test
    void aFileWithinTheLimitIsDownloadedAndPointedTo() {
        Download download = download(rows("attachment.max.bytes=1KB").get(0)).orElseThrow();
        Pointer pointer = new Pointer(URI.create("file:///store/ab"), 1024, "ab", download.contentType(), "gzip");

        Struct value = download.valueWith(pointer);

        assertThat(download.attachmentId()).isEqualTo(1);
        assertThat(value.get("content")).isEqualTo(pointer.toStruct());
        assertThat(value.get("status")).isEqualTo("stored");
        assertThat(download.valueIfMissing())
                .extracting(row -> row.get("status"), row -> row.get("content"))
                .containsExactly("missing", null);
        RoundTrip.assertSurvives(value);
    }

    @Test
    void aLargerFileGetsARowThatSaysSoAndChangesWithTheLimit() {
        List<Row> before = rows("attachment.max.bytes=1KB");
        List<Row> after = rows("attachment.max.bytes=2KB");

        assertThat(before.get(1).value().get("status")).isEqualTo("too_large");
        assertThat(download(before.get(1))).isEmpty();
        assertThat(after.get(0).hash()).isEqualTo(before.get(0).hash());
        assertThat(after.get(1).hash()).isNotEqualTo(before.get(1).hash());
    }

    @Test
    void noFileIsCopiedUnlessPersonalDataIsKept() {
        assertThat(rows("personal.data=drop"))
                .hasSize(2)
                .allMatch(row ->
                        download(row).isEmpty() && row.value().get("status").equals("personal_data"));
    }
}
