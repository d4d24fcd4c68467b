/** Internal: selections in memory, and copying between them. */
@NullMarked
package dev.ballast.transport.memory;

import org.jspecify.annotations.NullMarked;
