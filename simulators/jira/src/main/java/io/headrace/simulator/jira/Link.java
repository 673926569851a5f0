package io.headrace.simulator.jira;

/** One end of a link; the other issue has the same id and the other direction. */
public record Link(long id, long typeId, boolean outward, long otherIssueId) {}
