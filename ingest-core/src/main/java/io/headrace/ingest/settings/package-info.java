/** How settings are written, defined and read, and the one way to report a bad one. */
package io.headrace.ingest.settings;
