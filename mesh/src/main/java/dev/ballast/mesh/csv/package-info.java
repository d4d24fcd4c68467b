/** Reads tables as spreadsheets and scripts save them: points, and a value for each object. */
@NullMarked
package dev.ballast.mesh.csv;

import org.jspecify.annotations.NullMarked;
