/**
 * Keeps topics equal to a keyed source: list, compare with the ledger, send what differs, confirm what is missing. A
 * source supplies rows, and evidence that a row is gone. Start at {@link io.headrace.mirror.Mirror}.
 */
package io.headrace.mirror;
