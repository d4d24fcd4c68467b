/** Writes VTK's XML formats: a grid, an index of pieces, and a series in time. */
@NullMarked
package dev.ballast.mesh.vtk;

import org.jspecify.annotations.NullMarked;
