package dev.ballast.mesh.adjacency;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;

/** A point or a direction. None is kept, so the compiler need not allocate them. */
record Vector(double x, double y, double z) {
  static final Vector ZERO = new Vector(0, 0, 0);

  static Vector at(double[] values, int at) {
    return new Vector(values[at], values[at + 1], values[at + 2]);
  }

  Vector minus(Vector other) {
    return new Vector(x - other.x, y - other.y, z - other.z);
  }

  /** Returns this plus a multiple of another. */
  Vector plus(double factor, Vector other) {
    return new Vector(x + factor * other.x, y + factor * other.y, z + factor * other.z);
  }

  double dot(Vector other) {
    return x * other.x + y * other.y + z * other.z;
  }

  Vector cross(Vector other) {
    return new Vector(
        y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x);
  }

  double length() {
    return Math.sqrt(dot(this));
  }

  void addTo(DoubleArrayList values) {
    values.add(x);
    values.add(y);
    values.add(z);
  }
}
