package dev.ballast.mesh.io;

/** Which of a mesh file's elements to take. Later releases may add constants. */
public enum Elements {
  /** Those of the highest dimension. A warning tells of any shells or beams beside them. */
  HIGHEST,

  /** Shells and beams too, but not the faces and edges of other elements, which only mark them. */
  ALL
}
