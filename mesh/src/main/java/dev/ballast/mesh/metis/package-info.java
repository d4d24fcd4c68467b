/** Reads METIS's graphs and meshes, and Chaco's graphs. */
@NullMarked
package dev.ballast.mesh.metis;

import org.jspecify.annotations.NullMarked;
