/** The keys and the format version of a mirror's offsets. */
package io.headrace.mirror.offsets;
