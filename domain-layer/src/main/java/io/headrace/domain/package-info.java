/**
 * Entities that mean the same on every platform, after Apache DevLake's domain layer. A connector describes itself as
 * a {@link io.headrace.domain.Platform} and builds rows of an {@link io.headrace.domain.Entity}.
 */
package io.headrace.domain;
