package io.headrace.jira.field;

import io.headrace.jira.privacy.PrivacyClass;

/** What a custom field's value, or each of its values, is, and what it can say about people. */
public enum FieldKind {
    TEXT(PrivacyClass.FREE_TEXT),
    MULTILINE_TEXT(PrivacyClass.FREE_TEXT),
    LABEL(PrivacyClass.NONE),
    NUMBER(PrivacyClass.NONE),
    /** Jira's own story point estimate. */
    STORY_POINTS(PrivacyClass.NONE),
    DATE(PrivacyClass.NONE),
    DATE_TIME(PrivacyClass.NONE),
    OPTION(PrivacyClass.NONE),
    CASCADING_OPTION(PrivacyClass.NONE),
    /** A group, version or team. */
    NAMED(PrivacyClass.NONE),
    PROJECT(PrivacyClass.NONE),
    USER(PrivacyClass.PERSON_NAME),
    /** An app's text that is people's names. */
    USER_TEXT(PrivacyClass.PERSON_NAME),
    SPRINT(PrivacyClass.NONE),
    EPIC_LINK(PrivacyClass.NONE),
    PARENT_LINK(PrivacyClass.NONE),
    RANK(PrivacyClass.NONE),
    /** An SLA's cycles, with their running clocks. */
    SLA(PrivacyClass.FREE_TEXT),
    REQUEST_TYPE(PrivacyClass.NONE),
    ORGANIZATION(PrivacyClass.NONE),
    /** A customer's rating of a service request. */
    SATISFACTION(PrivacyClass.NONE),
    /** An app's value that changes by itself: a clock, or text with a Java object's address in it. */
    SELF_CHANGING(PrivacyClass.FREE_TEXT),
    OTHER(PrivacyClass.FREE_TEXT);

    private final PrivacyClass privacyClass;

    FieldKind(PrivacyClass privacyClass) {
        this.privacyClass = privacyClass;
    }

    public PrivacyClass privacyClass() {
        return privacyClass;
    }
}
