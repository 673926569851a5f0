/**
 * Turns the HTML that Jira renders into Markdown or plain text. jsoup reads it and commonmark-java writes the result;
 * this package maps one tree to the other.
 */
package io.headrace.jira.text;
