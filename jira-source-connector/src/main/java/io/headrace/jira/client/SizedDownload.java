package io.headrace.jira.client;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** A file's content that fails unless it has the size which Jira lists, since a sign-on page also comes with HTTP 200. */
public final class SizedDownload extends InputStream {
    private final InputStream content;
    private final @Nullable Long expected;
    private long received;

    public SizedDownload(InputStream content, @Nullable Long expected) {
        this.content = content;
        this.expected = expected;
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) {
        int count;
        try {
            count = content.read(buffer, offset, length);
        } catch (IOException e) {
            // The store would try again at once and for long, while other issues wait.
            throw new BrokenReply("the download broke off: " + e);
        }
        received += Math.max(count, 0);
        if (expected != null && (count < 0 ? received != expected : received > expected)) {
            throw new BrokenReply("the download is not the " + expected + " bytes that Jira lists."
                    + " A sign-on filter or proxy may be answering with a page of its own");
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        content.close();
    }
}
