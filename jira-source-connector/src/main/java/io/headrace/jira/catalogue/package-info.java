/** Feeds the objects that no issue owns to the mirror, in rounds that share their requests. */
package io.headrace.jira.catalogue;
