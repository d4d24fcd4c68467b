/** Reads hMETIS's hypergraphs. */
@NullMarked
package dev.ballast.mesh.hmetis;

import org.jspecify.annotations.NullMarked;
