/** The record of what each topic holds, kept in Connect's offsets as id pages or as hashed buckets. */
package io.headrace.mirror.ledger;
