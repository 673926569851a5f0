/**
 * Carries out runs: the action, the import and the post-run query. The first task's coordinator stores each step, and
 * every task reads its share of the splits. All offsets are written here.
 */
package io.headrace.jethro.run;
