/** What shapes are made of. It is not exported: only the command line shares it. */
@NullMarked
package dev.ballast.mesh.topology;

import org.jspecify.annotations.NullMarked;
