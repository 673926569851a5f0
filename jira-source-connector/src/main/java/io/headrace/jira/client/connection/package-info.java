/**
 * Puts HTTP, discovery and sign-in together into a client, from the connector's settings.
 */
package io.headrace.jira.client.connection;
