package dev.ballast.mesh.adjacency;

import dev.ballast.plan.columns.Lists;

/** For each element, the ids of those that share a face with it, and the {@link Sides} of each. */
record SharedFaces(Lists<long[]> neighbours, Lists<byte[]> sides) {}
