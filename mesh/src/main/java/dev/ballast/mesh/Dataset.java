package dev.ballast.mesh;

/** What a file of things to balance holds: a {@link Mesh}, or else an {@link ObjectSet}. */
public sealed interface Dataset permits Mesh, ObjectSet {}
