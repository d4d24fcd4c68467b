/**
 * Short programs on Ballast's public API. Each checks itself against a sequential computation, and
 * prints a checksum that is the same at any rank count and on any transport.
 */
@NullMarked
package dev.ballast.examples;

import org.jspecify.annotations.NullMarked;
