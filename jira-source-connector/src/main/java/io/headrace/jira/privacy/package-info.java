/**
 * What each mode of {@code personal.data} does to a value, by the {@link io.headrace.jira.privacy.PrivacyClass} of its
 * column or field.
 */
package io.headrace.jira.privacy;
