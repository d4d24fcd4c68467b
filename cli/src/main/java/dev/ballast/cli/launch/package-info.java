/**
 * Starts ranks: finds a program and MPJ Express, forks the JVMs, watches them, and ends them all
 * when one fails. Nothing here is compiled against MPJ, which may be absent.
 */
@NullMarked
package dev.ballast.cli.launch;

import org.jspecify.annotations.NullMarked;
