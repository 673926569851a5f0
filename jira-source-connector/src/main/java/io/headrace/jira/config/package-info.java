/** Gathers every package's settings into one configuration, and checks it by itself and against the site. */
package io.headrace.jira.config;
