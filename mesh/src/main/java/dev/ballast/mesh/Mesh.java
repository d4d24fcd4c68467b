package dev.ballast.mesh;

import dev.ballast.plan.CommPlan;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.engine.CollectiveCall;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.bytes.ByteArrays;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.Objects;

/**
 * The elements that one rank holds, all of one dimension, and their nodes. It never changes.
 *
 * <p>Elements and nodes each have a 64-bit <em>id</em>, which means the same on every rank, and a
 * local <em>index</em>, counted from 0. An element lives on one rank; a node is on every rank whose
 * elements use it.
 */
public final class Mesh implements Dataset {
  /** The longest array that every JVM can allocate. */
  static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 8;

  final Elements elements;
  final Nodes nodes;

  /** Element e's node indices are {@code connectivity[offsets[e]]} up to {@code offsets[e + 1]}. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and never seen outside the package.
  record Elements(long[] ids, byte[] shapes, int[] offsets, int[] connectivity) {}

  /** Coordinates are interleaved, three for each node. */
  @SuppressWarnings("ArrayRecordComponent")
  record Nodes(long[] ids, double[] coordinates) {}

  Mesh(Elements elements, Nodes nodes) {
    this.elements = elements;
    this.nodes = nodes;
  }

  /** Starts a mesh of this rank's own elements. */
  public static Builder builder() {
    return new Builder();
  }

  /** Returns the mesh of a rank that holds nothing. */
  public static Mesh empty() {
    return builder().build();
  }

  /** Returns the dimension of the elements, or 0 if there are none. A surface in space has 2. */
  public int dimension() {
    return elementCount() == 0 ? 0 : shape(0).dimension();
  }

  /** Returns the number of elements on this rank. */
  public int elementCount() {
    return elements.ids().length;
  }

  /** Returns the id of the element at an index. */
  public long elementId(int element) {
    return elements.ids()[element];
  }

  /** Returns a new array of the elements' ids. */
  public long[] elementIds() {
    return elements.ids().clone();
  }

  /** Returns the shape of the element at an index. */
  public Shape shape(int element) {
    return Shape.ofCode(elements.shapes()[element]);
  }

  /** Returns how many nodes an element has: its corners, and more if it is of higher order. */
  public int elementNodeCount(int element) {
    return elements.offsets()[element + 1] - elements.offsets()[element];
  }

  /** Returns the index of an element's node at a position in its list. Corners come first. */
  public int elementNode(int element, int position) {
    Objects.checkIndex(position, elementNodeCount(element));
    return elements.connectivity()[elements.offsets()[element] + position];
  }

  /** Returns the number of nodes on this rank. */
  public int nodeCount() {
    return nodes.ids().length;
  }

  /** Returns the id of the node at an index. */
  public long nodeId(int node) {
    return nodes.ids()[node];
  }

  /** Returns the x, y or z, for axis 0, 1 or 2, of the node at an index. */
  public double coordinate(int node, int axis) {
    return nodes
        .coordinates()[3 * Objects.checkIndex(node, nodeCount()) + Objects.checkIndex(axis, 3)];
  }

  /** Returns a new array with the x, y and z of the mean of each element's corners. */
  public double[] centroids() {
    double[] centroids = new double[3 * elementCount()];
    double[] coordinates = nodes.coordinates();
    for (int element = 0; element < elementCount(); element++) {
      int corners = shape(element).corners();
      int first = elements.offsets()[element];
      for (int corner = 0; corner < corners; corner++) {
        int node = elements.connectivity()[first + corner];
        for (int axis = 0; axis < 3; axis++) {
          centroids[3 * element + axis] += coordinates[3 * node + axis] / corners;
        }
      }
    }
    return centroids;
  }

  /**
   * Collective: returns a plan that deals all ranks' elements out in equal runs, keeping their
   * order. Use it to {@link #migrate} a mesh that one rank has read. The caller closes it.
   */
  public CommPlan spreadPlan(Communicator comm) {
    return Plans.spread(comm, elementCount());
  }

  /**
   * Collective: sends each element, with its nodes, where a plan sends the item at its index, and
   * returns what arrived here. Elements are in the plan's order of arrival, so the same plan moves
   * the application's own arrays to match. Nodes that no element uses are left behind.
   *
   * @param plan a plan over {@code comm}, not resized, with an item for each element; it stays open
   * @throws IllegalArgumentException on every rank, if a plan does not fit its mesh or the ranks'
   *     elements differ in dimension
   */
  public Mesh migrate(Communicator comm, CommPlan plan) {
    try (CollectiveCall call = Plans.beginMigration(comm, "Mesh.migrate", plan)) {
      Group.of(comm).requireSameCall();
      requireOneDimension(comm);
      return Migration.move(comm, this, plan);
    }
  }

  /** Collective: throws on every rank unless all that have elements agree on their dimension. */
  void requireOneDimension(Communicator comm) {
    long highest = comm.allReduce((long) dimension(), Reduction.MAX);
    Group.of(comm)
        .check(
            () -> {
              if (elementCount() > 0 && dimension() != highest) {
                throw new IllegalArgumentException(
                    "the elements have dimension %d, but another rank's have %d"
                        .formatted(dimension(), highest));
              }
            });
  }

  /** Returns a length as an int, or refuses one that no array can have. */
  static int arrayLength(long length) {
    if (length > MAX_ARRAY_LENGTH) {
      throw new IllegalArgumentException(
          "the data is too large for one rank: it needs an array of " + length + " values");
    }
    return (int) length;
  }

  /**
   * Collects nodes and elements, which take their indices in the order they are added. It is local,
   * and copies what it is given. A refused call leaves it as it was.
   */
  public static final class Builder {
    private final NodeIndex nodeIndex = new NodeIndex();
    private final LongArrayList nodeIds = new LongArrayList();
    private final DoubleArrayList coordinates = new DoubleArrayList();
    private final LongArrayList elementIds = new LongArrayList();
    private byte[] shapes = {};
    private final IntArrayList offsets = IntArrayList.of(0);
    private final IntArrayList connectivity = new IntArrayList();

    private Builder() {}

    /**
     * Adds a node. Ranks that share a node give it the same id and coordinates.
     *
     * @throws IllegalArgumentException if the id was added before, or a coordinate is not finite
     */
    public Builder addNode(long id, double x, double y, double z) {
      if (!(Double.isFinite(x) && Double.isFinite(y) && Double.isFinite(z))) {
        throw new IllegalArgumentException(
            "node " + id + " is at (" + x + ", " + y + ", " + z + "), which is not finite");
      }
      if (!nodeIndex.add(id)) {
        throw new IllegalArgumentException("node " + id + " is defined twice");
      }
      nodeIds.add(id);
      coordinates.add(x);
      coordinates.add(y);
      coordinates.add(z);
      return this;
    }

    /**
     * Adds an element, whose id no other element on any rank may have.
     *
     * @param nodes ids of nodes added before: the shape's corners, then any others
     * @throws IllegalArgumentException if a node is unknown, corners are missing, or the shape's
     *     dimension is not that of the elements so far
     */
    public Builder addElement(long id, Shape shape, long... nodes) {
      if (nodes.length < shape.corners()) {
        throw new IllegalArgumentException(
            "element %d has %d nodes, but a %s has %d corners"
                .formatted(id, nodes.length, shape, shape.corners()));
      }
      if (!elementIds.isEmpty() && Shape.ofCode(shapes[0]).dimension() != shape.dimension()) {
        throw new IllegalArgumentException(
            "element %d is a %s, whose dimension differs from that of the first element, a %s"
                .formatted(id, shape, Shape.ofCode(shapes[0])));
      }
      int start = connectivity.size();
      int end = arrayLength((long) start + nodes.length);
      for (long nodeId : nodes) {
        int node = nodeIndex.find(nodeId);
        if (node == NodeIndex.ABSENT) {
          connectivity.size(start);
          throw new IllegalArgumentException(
              "the element uses node " + nodeId + ", which has not been defined");
        }
        connectivity.add(node);
      }
      shapes = ByteArrays.grow(shapes, elementIds.size() + 1);
      shapes[elementIds.size()] = shape.code();
      elementIds.add(id);
      offsets.add(end);
      return this;
    }

    /** Returns a mesh of what has been added. */
    public Mesh build() {
      return new Mesh(
          new Elements(
              elementIds.toLongArray(),
              Arrays.copyOf(shapes, elementIds.size()),
              offsets.toIntArray(),
              connectivity.toIntArray()),
          new Nodes(nodeIds.toLongArray(), coordinates.toDoubleArray()));
    }
  }
}
