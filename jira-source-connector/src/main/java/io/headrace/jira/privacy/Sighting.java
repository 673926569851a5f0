package io.headrace.jira.privacy;

/**
 * The place of one person in a text.
 *
 * @param identity the account id, user key, user name or address, in the spelling that its pseudonym is made from
 * @param isMention whether it is a mention or a whole link to the person
 */
record Sighting(int start, int end, String identity, boolean isMention) {}
