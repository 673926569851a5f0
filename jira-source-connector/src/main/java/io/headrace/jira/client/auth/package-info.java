/**
 * Signs in: anonymously, or with an API token, a password, a personal access token or OAuth. It renews tokens, and
 * tells a failed sign-in from the refusal of one request.
 */
package io.headrace.jira.client.auth;
