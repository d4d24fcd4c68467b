/** Reads VTK's unstructured grids, legacy and XML, and writes the XML ones. */
@NullMarked
package dev.ballast.mesh.vtk;

import org.jspecify.annotations.NullMarked;
