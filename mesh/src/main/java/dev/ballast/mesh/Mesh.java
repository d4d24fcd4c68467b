package dev.ballast.mesh;

import dev.ballast.loadbalance.Workload;
import dev.ballast.mesh.adjacency.NodeNets;
import dev.ballast.mesh.table.Consistency;
import dev.ballast.mesh.table.ElementTable;
import dev.ballast.mesh.table.IdIndex;
import dev.ballast.mesh.table.Marking;
import dev.ballast.mesh.table.Marks;
import dev.ballast.mesh.table.MeshTable;
import dev.ballast.mesh.table.Migration;
import dev.ballast.mesh.table.ReferenceCell;
import dev.ballast.mesh.table.TableBuilder;
import dev.ballast.mesh.table.TagNames;
import dev.ballast.plan.CommPlan;
import dev.ballast.plan.columns.Shipment;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Internal;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.engine.CollectiveCall;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;

/**
 * The elements that one rank holds, with their nodes, tags and periodic pairs. It never changes.
 * The elements are all of one dimension, unless the mesh was {@linkplain Builder#mixDimensions
 * built} or read to mix them.
 *
 * <p>Elements and nodes each have a 64-bit <em>id</em>, which means the same on every rank, and a
 * local <em>index</em>, counted from 0. An element lives on one rank; a node is on every rank whose
 * elements use it.
 */
public final class Mesh implements Dataset {
  private final MeshTable table;
  private final int dimension;
  private final List<double[]> weights;

  private Mesh(MeshTable table, List<double[]> weights) {
    this.weights = weights;
    this.table = table;
    this.dimension = table.elements().dimension();
  }

  /**
   * Not API: it lets the module's other packages reach the arrays.
   *
   * @hidden
   */
  @Internal
  @SuppressWarnings({"exports", "InvalidBlockTag"})
  public static Mesh of(MeshTable table) {
    return new Mesh(table, List.of());
  }

  /**
   * Not API: it lets the module's other packages reach the arrays.
   *
   * @hidden
   */
  @Internal
  @SuppressWarnings({"exports", "InvalidBlockTag"})
  public static Mesh of(MeshTable table, List<double[]> weights) {
    return new Mesh(table, weights);
  }

  /**
   * Not API: it lets the module's other packages reach the arrays.
   *
   * @hidden
   */
  @Internal
  @SuppressWarnings({"exports", "InvalidBlockTag"})
  public MeshTable table() {
    return table;
  }

  /** Starts a mesh of this rank's own elements. */
  public static Builder builder() {
    return new Builder();
  }

  /** Returns the mesh of a rank that holds nothing. */
  public static Mesh empty() {
    return builder().build();
  }

  /**
   * Returns the highest dimension of the elements, or 0 if there are none. A surface in space has
   * 2.
   */
  public int dimension() {
    return dimension;
  }

  /** Returns the number of elements on this rank. */
  public int elementCount() {
    return table.size();
  }

  /** Returns the id of the element at an index. */
  public long elementId(int element) {
    return table.elements().ids()[element];
  }

  /** Returns a new array of the elements' ids. */
  public long[] elementIds() {
    return table.elements().ids().clone();
  }

  /** Returns the shape of the element at an index. */
  public Shape shape(int element) {
    return Shape.of(table.elements().shape(element));
  }

  /** Returns how many nodes an element has: its corners, and more if it is of higher order. */
  public int elementNodeCount(int element) {
    return table.elements().nodes().size(element);
  }

  /** Returns the index of an element's node at a position in its list. Corners come first. */
  public int elementNode(int element, int position) {
    Objects.checkIndex(position, elementNodeCount(element));
    return table.elements().node(element, position);
  }

  /** Returns the number of nodes on this rank. */
  public int nodeCount() {
    return table.nodes().size();
  }

  /** Returns the id of the node at an index. */
  public long nodeId(int node) {
    return table.nodes().ids()[node];
  }

  /** Returns the x, y or z, for axis 0, 1 or 2, of the node at an index. */
  public double coordinate(int node, int axis) {
    return table
        .nodes()
        .coordinate(Objects.checkIndex(node, nodeCount()), Objects.checkIndex(axis, 3));
  }

  /** Returns a new array with the x, y and z of the mean of each element's corners. */
  public double[] centroids() {
    return table.centroids();
  }

  /**
   * Returns an array for each kind of weight that the elements were read with, uncopied. Most
   * meshes have none.
   */
  public List<double[]> weights() {
    return weights;
  }

  /** Returns the tags, by dimension and then number. After a migration, those of all ranks. */
  public List<Tag> tags() {
    return table.tags().byKey().entrySet().stream()
        .map(
            tag ->
                new Tag(
                    TagNames.dimension(tag.getKey()),
                    TagNames.number(tag.getKey()),
                    tag.getValue()))
        .toList();
  }

  /**
   * Returns the indices of the elements in a group, ascending. A group of faces or nodes has none.
   */
  public int[] elementsTagged(Tag tag) {
    long key = TagNames.key(tag.dimension(), tag.number());
    LongPredicate wanted = other -> other == key;
    Marks marks = table.elements().marks();
    return IntStream.range(0, elementCount())
        .filter(element -> marks.has(element, Marks.ELEMENT_TAG, 0, wanted))
        .toArray();
  }

  /**
   * Collective: starts a workload of the elements, at their centroids and with their neighbours and
   * any {@link #weights}. Add more, and build it.
   *
   * @throws IllegalArgumentException on every rank, as {@link DualGraph#build(Communicator, Mesh,
   *     Adjacency)} does
   */
  public Workload.Builder workload(Communicator comm, Adjacency adjacency) {
    DualGraph graph = DualGraph.build(comm, this, adjacency);
    Workload.Builder work =
        Workload.builder(elementIds())
            .coordinates(3, centroids())
            .neighbours(graph.offsets(), graph.neighbours());
    weights.forEach(work::addWeights);
    return work;
  }

  /**
   * Collective: as {@link #workload}, with a net for each node too, which has the node's id and
   * joins its elements. Nodes that periodic pairs tie together are one net, unless the adjacency is
   * {@link Adjacency#CONFORMING}.
   */
  public Workload.Builder workloadWithNets(Communicator comm, Adjacency adjacency) {
    try (CollectiveCall call = Group.of(comm).begin("Mesh.workloadWithNets")) {
      return NodeNets.addTo(
          workload(comm, adjacency), Group.of(comm), table, adjacency == Adjacency.CONFORMING);
    }
  }

  /**
   * Collective: returns a plan that deals all ranks' elements out in equal runs, keeping their
   * order. Use it to {@link #migrate} a mesh that one rank has read. The caller closes it.
   */
  public CommPlan spreadPlan(Communicator comm) {
    return Plans.spread(comm, elementCount());
  }

  /**
   * Collective: sends each element, with its nodes, tags and weights, where a plan sends the item
   * at its index, and returns what arrived here. Elements are in the plan's order of arrival, so
   * the same plan moves the application's own arrays to match. Nodes that no element uses are left
   * behind.
   *
   * @param plan a plan over {@code comm}, not resized, with an item for each element; it stays open
   * @throws IllegalArgumentException on every rank, if a plan does not fit its mesh, two elements
   *     have one id, two ranks put a node in different places, or the ranks' elements differ in
   *     dimension
   */
  public Mesh migrate(Communicator comm, CommPlan plan) {
    try (CollectiveCall call = Plans.beginMigration(comm, "Mesh.migrate", plan)) {
      Group group = Group.of(comm);
      group.check(() -> Plans.requireFit(plan, elementCount(), "elements"));
      Shipment shipment = Shipment.by(group, plan);
      return new Mesh(
          Migration.move(shipment, Consistency.check(group, table)), carryWeights(shipment));
    }
  }

  private List<double[]> carryWeights(Shipment shipment) {
    int kinds = (int) shipment.group().allReduce(weights.size(), Reduction.MAX);
    shipment
        .group()
        .check(
            () -> {
              if (elementCount() > 0 && weights.size() != kinds) {
                throw new IllegalArgumentException(
                    "the elements lack weights that another rank's have");
              }
            });
    return IntStream.range(0, kinds)
        .mapToObj(
            kind -> shipment.carry(elementCount() == 0 ? new double[0] : weights.get(kind), 1))
        .toList();
  }

  /**
   * Collects nodes and elements, which take their indices in the order they are added. It is local,
   * and copies what it is given. A refused call leaves it as it was.
   */
  public static final class Builder {
    private final TableBuilder table = new TableBuilder();
    private final TableBuilder.Elements elements = table.newElements();
    private final TableBuilder.Elements markers = table.newElements();
    private final IntArrayList paired = new IntArrayList();
    private final LongArrayList partners = new LongArrayList();
    private boolean mixed;

    private Builder() {}

    /**
     * Adds a node. Ranks that share a node give it the same id and coordinates.
     *
     * @throws IllegalArgumentException if the id was added before, or a coordinate is not finite
     */
    public Builder addNode(long id, double x, double y, double z) {
      table.addNode(id, x, y, z);
      return this;
    }

    /**
     * Adds an element, whose id no other element on any rank may have.
     *
     * @param nodes ids of nodes added before: the shape's corners, then any others
     * @throws IllegalArgumentException if a node is unknown, corners are missing, or the shape's
     *     dimension is not that of the elements so far and they may not mix
     */
    public Builder addElement(long id, Shape shape, long... nodes) {
      if (nodes.length < shape.corners()) {
        throw new IllegalArgumentException(
            "element %d has %d nodes, but a %s has %d corners"
                .formatted(id, nodes.length, shape, shape.corners()));
      }
      if (!mixed && elements.size() > 0 && elements.shape(0).dimension() != shape.dimension()) {
        throw new IllegalArgumentException(
            "element %d is a %s, whose dimension differs from that of the first element, a %s"
                .formatted(id, shape, elements.shape(0)));
      }
      elements.add(id, shape.reference(), nodes);
      return this;
    }

    /** Lets the elements differ in dimension, as solids, shells and beams do. */
    public Builder mixDimensions() {
      mixed = true;
      return this;
    }

    /**
     * Puts the element that was added last in a group, whose number is 1 or more. It may be in
     * several.
     */
    public Builder tagLastElement(int number) {
      if (elements.size() == 0) {
        throw new IllegalStateException("no element has been added");
      }
      elements.tagLast(requireTagNumber(number));
      return this;
    }

    /**
     * Puts a face or an edge of this rank's elements in a group.
     *
     * @param nodes ids of nodes added before: the shape's corners, then any others
     */
    public Builder tagFace(int number, Shape shape, long... nodes) {
      return addMarker(number, shape.reference(), nodes);
    }

    /** Puts a node of this rank's elements in a group. It is enough that one rank does. */
    public Builder tagNode(int number, long node) {
      return addMarker(number, ReferenceCell.POINT, node);
    }

    private Builder addMarker(int number, ReferenceCell shape, long... nodes) {
      requireTagNumber(number);
      if (nodes.length < shape.corners()) {
        throw new IllegalArgumentException(
            "a face of tag %d has %d nodes, but a %s has %d corners"
                .formatted(number, nodes.length, shape, shape.corners()));
      }
      markers.add(number, shape, nodes);
      markers.tagLast(number);
      return this;
    }

    /** Names a group, in one line of text. It is enough that one rank does. */
    public Builder nameTag(int dimension, int number, String name) {
      if (dimension < 0 || dimension > 3) {
        throw new IllegalArgumentException("dimension is " + dimension + ", but must be 0 to 3");
      }
      if (name.contains("\n") || name.contains("\r")) {
        throw new IllegalArgumentException("the name of tag " + number + " has a line break");
      }
      table.nameTag(dimension, requireTagNumber(number), name);
      return this;
    }

    private static int requireTagNumber(int number) {
      if (number < 1) {
        throw new IllegalArgumentException(
            "a tag's number is " + number + ", but must be 1 or more");
      }
      return number;
    }

    /**
     * Makes a node the periodic image of another. A node may have several partners, and one on the
     * axis of a sector is its own. It is enough that one rank gives a pair.
     *
     * @param node added before, and used by an element of this rank
     * @param partner on any rank
     */
    public Builder addPeriodicPair(long node, long partner) {
      int index = table.indexOfNode(node);
      if (index == IdIndex.ABSENT) {
        throw new IllegalArgumentException("node " + node + " has not been defined");
      }
      paired.add(index);
      partners.add(partner);
      return this;
    }

    /**
     * Returns a mesh of what has been added.
     *
     * @throws IllegalArgumentException if a tagged face or node lies on no element
     */
    public Mesh build() {
      MeshTable bare = table.build(elements, mixed);
      ElementTable tagged = markers.build();
      return Mesh.of(
          Marking.apply(
              bare,
              tagged,
              paired.toIntArray(),
              partners.toLongArray(),
              marker -> {
                throw new IllegalArgumentException(
                    "tag %d is given to something at node %d that is part of no element"
                        .formatted(
                            tagged.ids()[marker], bare.nodes().ids()[tagged.node(marker, 0)]));
              }));
    }
  }
}
