/** Internal: ranks as threads of one JVM. */
@NullMarked
package dev.ballast.transport.threads;

import org.jspecify.annotations.NullMarked;
