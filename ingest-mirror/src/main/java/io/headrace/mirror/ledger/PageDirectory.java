package io.headrace.mirror.ledger;

import io.headrace.ingest.IngestionResult;
import io.headrace.ingest.JobContext;
import io.headrace.ingest.parallel.Cancellation;
import io.headrace.mirror.codec.Packer;
import io.headrace.mirror.codec.Unpacker;
import io.headrace.mirror.offsets.MirrorKeys;
import io.headrace.mirror.offsets.OffsetFormat;
import io.headrace.mirror.offsets.TaskLists;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.connect.errors.ConnectException;

/**
 * Says which id pages exist, since offsets cannot be listed. Each task appends the pages that it creates to a list of
 * its own, stored in parts, and reads the lists of all tasks when it starts.
 */
final class PageDirectory {

    private static final int PAGES_A_PART = 1024;
    private static final String PAGES = "pages";

    private final int task;
    private final Set<Long> known = new HashSet<>();
    private List<Long> lastPart = new ArrayList<>();
    private int lastPartNumber;

    PageDirectory(int task) {
        if (task >= TaskLists.MOST_TASKS) {
            throw new ConnectException(
                    "At most " + TaskLists.MOST_TASKS + " tasks can share a ledger. Lower tasks.max.");
        }
        this.task = task;
    }

    synchronized List<Long> read(JobContext context) {
        TaskLists.read(context, MirrorKeys::directory).forEach((writer, parts) -> {
            parts.forEach(part -> known.addAll(decode(part)));
            if (writer == task) {
                lastPartNumber = parts.size() - 1;
                lastPart = decode(parts.get(lastPartNumber));
            }
        });
        return List.copyOf(known);
    }

    synchronized boolean lists(long page) {
        return known.contains(page);
    }

    /** Call before the pages are first written. Nothing that is emitted afterwards overtakes the list. */
    synchronized void add(Collection<Long> pages, JobContext context) {
        boolean grown = false;
        for (long page : pages) {
            if (known.add(page)) {
                if (lastPart.size() == PAGES_A_PART) {
                    store(context);
                    lastPart = new ArrayList<>();
                    lastPartNumber++;
                }
                lastPart.add(page);
                grown = true;
            }
        }
        if (grown) {
            store(context);
        }
    }

    private void store(JobContext context) {
        Packer packer = new Packer();
        packer.unsigned(lastPart.size());
        long previous = 0;
        for (long page : lastPart) {
            packer.signed(page - previous);
            previous = page;
        }
        Cancellation.during(() -> context.emit(IngestionResult.under(MirrorKeys.directory(task, lastPartNumber))
                .after(Map.of())
                .independent()
                .reaching(OffsetFormat.versioned(Map.of(PAGES, packer.toBase64())))));
    }

    private static List<Long> decode(Map<String, Object> part) {
        return Unpacker.readWhole(String.valueOf(part.get(PAGES)), unpacker -> {
            List<Long> pages = new ArrayList<>();
            long page = 0;
            for (int left = unpacker.count(); left > 0; left--) {
                page += unpacker.signed();
                pages.add(page);
            }
            return pages;
        });
    }
}
