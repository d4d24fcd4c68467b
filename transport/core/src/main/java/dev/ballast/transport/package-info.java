/** Starting ranks ({@link dev.ballast.transport.Ranks}) and talking between them. */
@NullMarked
package dev.ballast.transport;

import org.jspecify.annotations.NullMarked;
