package io.headrace.sandbox.quickstart;

import java.util.Locale;

/** Redraws one line on a terminal. Elsewhere it prints a line for each tenth. */
final class ProgressBar {
    private static final int WIDTH = 40;

    private final boolean terminal = Boolean.getBoolean("headrace.terminal");
    private long tenthShown = -1;

    void show(long done, long total) {
        int filled = total == 0 ? 0 : (int) (WIDTH * Math.min(done, total) / total);
        String line = String.format(
                Locale.ROOT, "[%s%s] %,d of %,d", "#".repeat(filled), ".".repeat(WIDTH - filled), done, total);
        int tenth = filled * 10 / WIDTH;
        if (terminal) {
            System.out.print("\r" + line);
        } else if (tenth != tenthShown) {
            System.out.println(line);
        }
        tenthShown = tenth;
    }

    void end() {
        if (terminal) {
            System.out.println();
        }
    }
}
