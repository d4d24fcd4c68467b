package dev.ballast.mesh.listing;

import dev.ballast.mesh.table.TagNames;
import dev.ballast.transport.Internal;
import java.util.List;

/**
 * One rank's run of all that a mesh file lists.
 *
 * @param markers how many of this rank's last elements only pass on their tags, whatever they lie
 *     on
 * @param pairs the id of each periodic node, followed by its partner's
 * @param weights an array for each kind, with a value for each element but those markers
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
@Internal
public record Listing(
    ListedNodes nodes,
    ListedElements elements,
    int markers,
    long[] pairs,
    TagNames names,
    List<double[]> weights) {}
