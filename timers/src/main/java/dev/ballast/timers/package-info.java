/**
 * Named timers. A {@link dev.ballast.timers.TimerRegistry} records on each rank without
 * communicating, and merges the ranks' figures on request into a {@link
 * dev.ballast.timers.TimerReport}, which is data that can print itself as a table or as JSON. It
 * can also trace every call, for a timeline of all ranks.
 */
@NullMarked
package dev.ballast.timers;

import org.jspecify.annotations.NullMarked;
