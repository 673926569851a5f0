/** What to use in place of other products' settings. */
package io.headrace.jethro.migration;
