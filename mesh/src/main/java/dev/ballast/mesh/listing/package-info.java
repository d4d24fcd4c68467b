/** Turns the nodes and elements that a file lists into a distributed mesh, whatever the format. */
@NullMarked
package dev.ballast.mesh.listing;

import org.jspecify.annotations.NullMarked;
