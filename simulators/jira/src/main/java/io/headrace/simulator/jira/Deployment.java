package io.headrace.simulator.jira;

/** The simulator's two personalities. */
public enum Deployment {
    CLOUD,
    DATA_CENTER
}
