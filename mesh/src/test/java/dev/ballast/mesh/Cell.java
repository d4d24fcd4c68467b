package dev.ballast.mesh;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** An element in the tests' plain model of a mesh. A node's coordinates follow from its id. */
record Cell(long id, Shape shape, List<Long> nodes) {
  static Cell of(long id, Shape shape, long... nodes) {
    return new Cell(id, shape, Arrays.stream(nodes).boxed().toList());
  }

  static double coordinate(long node, int axis) {
    return (double) (node % 1000) * (axis + 1);
  }

  static Mesh toMesh(List<Cell> cells) {
    Mesh.Builder mesh = Mesh.builder();
    cells.stream()
        .flatMap(cell -> cell.nodes.stream())
        .distinct()
        .forEach(id -> mesh.addNode(id, coordinate(id, 0), coordinate(id, 1), coordinate(id, 2)));
    for (Cell cell : cells) {
      mesh.addElement(cell.id, cell.shape, cell.nodes.stream().mapToLong(id -> id).toArray());
    }
    return mesh.build();
  }

  static List<Cell> allOf(Mesh mesh) {
    List<Cell> cells = new ArrayList<>();
    for (int element = 0; element < mesh.elementCount(); element++) {
      long[] nodes = new long[mesh.elementNodeCount(element)];
      for (int position = 0; position < nodes.length; position++) {
        nodes[position] = mesh.nodeId(mesh.elementNode(element, position));
      }
      cells.add(of(mesh.elementId(element), mesh.shape(element), nodes));
    }
    return cells;
  }

  /** Mixed cells on so few nodes that many share faces; some have nodes beyond their corners. */
  static List<Cell> random(Random random, int dimension, int count) {
    List<Shape> shapes =
        Arrays.stream(Shape.values()).filter(shape -> shape.dimension() == dimension).toList();
    List<Long> pool = new ArrayList<>();
    for (int node = 0; node < 12; node++) {
      pool.add(random.nextBoolean() ? node : random.nextLong());
    }
    List<Cell> cells = new ArrayList<>();
    for (int cell = 0; cell < count; cell++) {
      Shape shape = shapes.get(random.nextInt(shapes.size()));
      Collections.shuffle(pool, random);
      List<Long> nodes = List.copyOf(pool.subList(0, shape.corners() + random.nextInt(3)));
      cells.add(new Cell(random.nextLong(), shape, nodes));
    }
    return cells;
  }

  /** Returns the cells whose owner is this rank. */
  static List<Cell> ownedBy(int rank, List<Cell> cells, int[] owners) {
    return IntStream.range(0, cells.size())
        .filter(cell -> owners[cell] == rank)
        .mapToObj(cells::get)
        .toList();
  }
}
