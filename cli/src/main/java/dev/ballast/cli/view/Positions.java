package dev.ballast.cli.view;

import dev.ballast.mesh.ObjectSet;
import java.util.Objects;

/** Places in space, such as a mesh's nodes. */
interface Positions {
  double coordinate(int index, int axis);

  /** Returns the objects' places, with 0 on the axes that they lack. */
  static Positions of(ObjectSet objects) {
    double[] coordinates = Objects.requireNonNull(objects.coordinates(), "coordinates");
    int dimensions = objects.dimensions();
    return (object, axis) -> axis < dimensions ? coordinates[dimensions * object + axis] : 0;
  }
}
