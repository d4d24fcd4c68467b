/** Reading users' files. Start at {@link dev.ballast.mesh.io.MeshFiles}. */
@NullMarked
package dev.ballast.mesh.io;

import org.jspecify.annotations.NullMarked;
