/** The connector and task classes to extend, and the settings that every connector shares. */
package io.headrace.ingest.connect;
