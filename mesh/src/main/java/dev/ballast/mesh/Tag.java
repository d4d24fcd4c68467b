package dev.ballast.mesh;

/**
 * A group of cells, faces, edges or nodes, such as a material or a boundary: what Gmsh calls a
 * physical group. Groups of different dimensions may have the same number.
 *
 * @param dimension that of its members: 0 for nodes, up to 3 for solids
 * @param number 1 or more
 * @param name empty if it has none
 */
public record Tag(int dimension, int number, String name) {}
