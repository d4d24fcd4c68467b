/** The exchanges as a careful user of MPJ Express would write them without Ballast. */
@NullMarked
package dev.ballast.benchmarks.mpj;

import org.jspecify.annotations.NullMarked;
