package dev.ballast.mesh;

/** Which of a mesh's elements are neighbours. Later releases may add constants. */
public enum Adjacency {
  /**
   * Those that meet at a face: one that they share, two periodic sides, or faces that lie on each
   * other at hanging nodes. A shell or a beam also meets the elements of higher dimension on its
   * edges or ends. Faces that merely coincide, with nodes of their own, are a crack and do not
   * meet.
   */
  FACE,

  /** Only those that have a face with the very same corners. */
  CONFORMING,

  /** Those that share a node or its periodic image, and all that {@link #FACE} joins. */
  NODE
}
