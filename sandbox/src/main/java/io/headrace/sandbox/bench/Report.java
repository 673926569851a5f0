package io.headrace.sandbox.bench;

import java.io.PrintStream;
import java.util.Locale;

/** Prints figures as they are measured, each beside its goal if it has one. */
public final class Report {
    private final PrintStream out;

    Report(PrintStream out) {
        this.out = out;
    }

    void heading(Benchmark benchmark) {
        out.printf("%n%s: %s%n", benchmark.name(), benchmark.description());
    }

    public void note(String text) {
        out.println("  " + text);
    }

    public void figure(String label, double value, String unit) {
        figure(label, value, unit, "");
    }

    public void atLeast(String label, double value, String unit, double goal) {
        figure(label, value, unit, verdict("at least", goal, value >= goal));
    }

    public void atMost(String label, double value, String unit, double goal) {
        figure(label, value, unit, verdict("at most", goal, value <= goal));
    }

    void figure(String label, double value, String unit, String remark) {
        note("%-68s %10s %-10s %s".formatted(label, number(value), unit, remark).stripTrailing());
    }

    private static String verdict(String bound, double goal, boolean met) {
        return "goal: " + bound + " " + number(goal) + (met ? ", met" : ", MISSED");
    }

    public static String number(double value) {
        return String.format(Locale.ROOT, Math.abs(value) >= 100 || value % 1 == 0 ? "%,.0f" : "%.2f", value);
    }
}
