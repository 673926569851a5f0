/** Keeps payloads on Amazon S3, or on any server that speaks its protocol. */
package io.headrace.s3;
