/**
 * Declares the objects that no issue owns, such as projects, users and boards: where Jira lists each, who may read it,
 * and its columns. Start at {@link io.headrace.jira.objects.Catalogue}.
 */
package io.headrace.jira.objects;
