/** Reads Exodus II, from netCDF. */
@NullMarked
package dev.ballast.mesh.exodus;

import org.jspecify.annotations.NullMarked;
