package dev.ballast.mesh.overlap;

import dev.ballast.mesh.adjacency.Contacts;
import dev.ballast.mesh.table.Marks;
import dev.ballast.mesh.table.MeshTable;
import dev.ballast.transport.Internal;

/**
 * One piece of a mesh, in the order of its rosters.
 *
 * @param ghostLayers the layer of each ghost cell, from 1
 * @param nodeTags a {@link Marks#NODE_TAG} for each tag of each node, or of anything that it is on
 * @param nodeClasses each node's {@linkplain NodeClasses class}
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
@Internal
public record Piece(
    int number,
    MeshTable mesh,
    Contacts contacts,
    Roster cells,
    int[] ghostLayers,
    Roster nodes,
    Marks nodeTags,
    long[] nodeClasses) {}
