/**
 * Exchanges that are analysed once and run many times. Start with {@link
 * dev.ballast.plan.CommPlan}.
 */
@NullMarked
package dev.ballast.plan;

import org.jspecify.annotations.NullMarked;
