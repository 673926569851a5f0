package io.headrace.ingest.payload;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;

/**
 * A file that loses its name as soon as it is open, so that not even a killed worker leaves its content behind. It is
 * no {@code FileChannel}, which an upload's timeout would close by interrupting the reader.
 */
final class TemporaryFile implements PayloadStore.Content, Closeable {
    private final File name;
    private final RandomAccessFile file;
    private final boolean unlinked;

    TemporaryFile() {
        try {
            name = Files.createTempFile("headrace-", ".payload").toFile();
            file = new RandomAccessFile(name, "rw");
        } catch (IOException e) {
            throw refusal(e);
        }
        // Windows cannot delete an open file.
        unlinked = name.delete();
    }

    /** Replaces the content. Closing the stream leaves the file open. */
    OutputStream overwrite() throws IOException {
        file.setLength(0);
        return new OutputStream() {
            @Override
            public void write(int value) {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                try {
                    file.write(bytes, offset, length);
                } catch (IOException e) {
                    throw refusal(e);
                }
            }
        };
    }

    private static PayloadStoreException refusal(IOException cause) {
        return new PayloadStoreException("Cannot keep a payload in java.io.tmpdir: " + cause, cause);
    }

    @Override
    public long size() throws IOException {
        return file.length();
    }

    @Override
    public InputStream open() {
        return new InputStream() {
            private long position;

            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
            }

            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                int count = readAt(position, bytes, offset, length);
                position += Math.max(count, 0);
                return count;
            }
        };
    }

    private synchronized int readAt(long position, byte[] bytes, int offset, int length) throws IOException {
        file.seek(position);
        return file.read(bytes, offset, length);
    }

    @Override
    public void close() throws IOException {
        file.close();
        if (!unlinked) {
            Files.deleteIfExists(name.toPath());
        }
    }
}
