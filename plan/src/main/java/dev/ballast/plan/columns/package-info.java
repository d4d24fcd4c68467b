/** Columns of data, a row for each item, and the one way in which they cross a plan. */
@NullMarked
package dev.ballast.plan.columns;

import org.jspecify.annotations.NullMarked;
