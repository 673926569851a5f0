/** Rows, their keys, and the hashes by which they are compared. */
package io.headrace.mirror.row;
