package io.headrace.jira.client;

/** The two kinds of Jira, whose REST APIs differ. Jira Server counts as Data Center. */
public enum Deployment {
    CLOUD,
    DATA_CENTER
}
