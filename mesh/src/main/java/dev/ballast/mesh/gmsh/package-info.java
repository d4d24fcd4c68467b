/** Reads Gmsh's MSH format. */
@NullMarked
package dev.ballast.mesh.gmsh;

import org.jspecify.annotations.NullMarked;
