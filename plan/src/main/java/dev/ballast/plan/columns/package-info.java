/**
 * Columns of data with a row for each item, the one way in which they cross a plan, and the check
 * of their ids.
 */
@NullMarked
package dev.ballast.plan.columns;

import org.jspecify.annotations.NullMarked;
