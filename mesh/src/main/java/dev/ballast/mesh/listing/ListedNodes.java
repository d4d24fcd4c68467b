package dev.ballast.mesh.listing;

import dev.ballast.mesh.files.MalformedFileException;
import dev.ballast.mesh.table.NodeTable;
import dev.ballast.transport.Internal;

/**
 * A run of the nodes that a file lists.
 *
 * @param lines where each stands in the file, if it has lines
 * @param mayRepeat whether a node may be listed again, in the same place
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
@Internal
public record ListedNodes(NodeTable table, long[] lines, boolean mayRepeat) {
  long line(int node) {
    return lines.length == 0 ? MalformedFileException.NO_LINE : lines[node];
  }
}
