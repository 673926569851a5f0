/** The keys of the connector's own offsets. The mirror and the runtime name theirs. */
package io.headrace.jira.offsets;
