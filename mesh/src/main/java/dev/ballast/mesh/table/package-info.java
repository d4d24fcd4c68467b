/** A mesh as columns of elements and nodes, with their tags, and how those move between ranks. */
@NullMarked
package dev.ballast.mesh.table;

import org.jspecify.annotations.NullMarked;
