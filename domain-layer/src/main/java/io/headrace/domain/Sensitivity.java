package io.headrace.domain;

/** What a column can say about people. A connector with privacy settings masks each column by this. */
public enum Sensitivity {
    NONE,
    /** Made from the id of a person's account. */
    PERSON_ID,
    PERSON_NAME,
    /** Anything else about a person, such as an e-mail address. */
    PERSON_DETAIL,
    /** Text that people wrote. */
    FREE_TEXT,
    /** The value of a field that the row names, and so as sensitive as that field. */
    FIELD_VALUE
}
