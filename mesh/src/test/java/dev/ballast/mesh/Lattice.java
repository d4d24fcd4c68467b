package dev.ballast.mesh;

import java.awt.Rectangle;
import java.awt.geom.Path2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A random mesh on whole coordinates, refined in places, perhaps periodic or cracked, and a plain
 * model of its neighbours: two sides meet if they cover a common sample point.
 */
public final class Lattice {
  /** The side of a box before any refinement. */
  public static final int ROOT = 4;

  public static final int STEEL = 1;
  public static final int ODD = 2;
  public static final int LEFT = 1;
  public static final int WALLS = 7;
  public static final int ORIGIN = 3;

  /** A node on a crack's right lip has a twin on the left. */
  public record Node(int x, int y, int z, boolean twin) {
    public int on(int axis) {
      return axis == 0 ? x : axis == 1 ? y : z;
    }

    public long id() {
      return 1 + (((z * 64L + y) * 64 + x) * 2 + (twin ? 1 : 0)) * (x == 3 ? 1_000_003 : 1);
    }

    Node with(int axis, int value) {
      return new Node(axis == 0 ? value : x, axis == 1 ? value : y, axis == 2 ? value : z, twin);
    }
  }

  public record Element(long id, Shape shape, List<Node> nodes) {
    public List<Node> side(int side) {
      return Arrays.stream(shape.faceCorners(side)).mapToObj(nodes::get).toList();
    }
  }

  /** What a side of an element meets, and the shift that brings it there. */
  public record Contact(int side, long neighbour, int oppositeSide, List<Integer> shift) {}

  private record Touch(Element element, int side, List<Integer> wrap) {}

  public final int dimension;
  public final List<Element> elements = new ArrayList<>();
  private final int[] extent = new int[3];
  private final boolean[] periodic = new boolean[3];
  private final boolean simplices;
  private final int crackEnd;
  private final double refining;
  private final Map<Long, Set<Contact>> contacts = new HashMap<>();

  /** Takes a lattice point to space. */
  public BiFunction<Node, Integer, Double> place = (node, axis) -> (double) node.on(axis);

  public Lattice(Random random, boolean mayBePeriodic) {
    dimension = 2 + random.nextInt(2);
    simplices = random.nextBoolean();
    refining = List.of(0.0, 0.2, 0.4).get(random.nextInt(3)) / (dimension - 1);
    for (int axis = 0; axis < dimension; axis++) {
      extent[axis] = ROOT * (1 + random.nextInt(dimension == 2 ? 6 : 3));
      periodic[axis] = mayBePeriodic && random.nextInt(3) == 0;
    }
    crackEnd = !periodic[1] && extent[0] > ROOT && random.nextInt(3) == 0 ? ROOT : 0;
    for (int x = 0; x < extent[0]; x += ROOT) {
      for (int y = 0; y < extent[1]; y += ROOT) {
        for (int z = 0; z < Math.max(extent[2], 1); z += ROOT) {
          refine(new int[] {x, y, z}, new int[] {ROOT, ROOT, ROOT}, random);
        }
      }
    }
    findContacts();
  }

  /** Boxes split along any of the axes, so that faces may cross; simplices along all. */
  private void refine(int[] low, int[] size, Random random) {
    int axes = simplices ? (1 << dimension) - 1 : 1 + random.nextInt((1 << dimension) - 1);
    int[] half = size.clone();
    IntStream.range(0, dimension)
        .filter(axis -> (axes >> axis & 1) != 0)
        .forEach(axis -> half[axis] /= 2);
    if (random.nextDouble() >= refining || Arrays.stream(half).anyMatch(length -> length == 0)) {
      fill(low, size, random);
      return;
    }
    for (int child = 0; child <= axes; child++) {
      int bits = child;
      if ((bits & ~axes) == 0) {
        refine(
            IntStream.range(0, 3)
                .map(axis -> low[axis] + (bits >> axis & 1) * half[axis])
                .toArray(),
            half,
            random);
      }
    }
  }

  private void fill(int[] low, int[] size, Random random) {
    List<List<Integer>> cornerLists =
        !simplices
            ? List.of(List.of(0, 1, 3, 2, 4, 5, 7, 6).subList(0, 1 << dimension))
            : dimension == 2
                ? List.of(List.of(0, 1, 3), List.of(0, 2, 3))
                : List.of(
                    List.of(0, 1, 3, 7),
                    List.of(0, 1, 5, 7),
                    List.of(0, 2, 3, 7),
                    List.of(0, 2, 6, 7),
                    List.of(0, 4, 5, 7),
                    List.of(0, 4, 6, 7));
    Shape shape =
        simplices
            ? (dimension == 2 ? Shape.TRIANGLE : Shape.TETRAHEDRON)
            : (dimension == 2 ? Shape.QUADRILATERAL : Shape.HEXAHEDRON);
    for (List<Integer> corners : cornerLists) {
      List<Node> nodes = new ArrayList<>();
      for (int bits : corners) {
        int[] at =
            IntStream.range(0, 3)
                .map(axis -> low[axis] + (bits >> axis & 1) * size[axis])
                .toArray();
        nodes.add(
            new Node(at[0], at[1], at[2], low[0] == ROOT && at[0] == ROOT && at[1] < crackEnd));
      }
      elements.add(new Element(random.nextInt(1000) * 100_000L + elements.size(), shape, nodes));
    }
  }

  private void findContacts() {
    Map<Object, List<Touch>> touching = new HashMap<>();
    for (Element element : elements) {
      contacts.put(element.id, new HashSet<>());
      for (int side = 0; side < element.shape.faceCount(); side++) {
        List<Node> corners = element.side(side);
        int normal =
            IntStream.range(0, dimension)
                .filter(
                    axis ->
                        corners.stream().allMatch(node -> node.on(axis) == corners.get(0).on(axis)))
                .findFirst()
                .orElse(-1);
        boolean wraps =
            normal >= 0 && periodic[normal] && corners.get(0).on(normal) == extent[normal];
        List<Integer> wrap =
            IntStream.range(0, 3)
                .mapToObj(axis -> wraps && axis == normal ? extent[axis] : 0)
                .toList();
        for (Object sample :
            normal < 0
                ? List.<Object>of(Set.copyOf(corners))
                : samples(element, corners, normal, wrap.get(normal))) {
          touching
              .computeIfAbsent(sample, any -> new ArrayList<>())
              .add(new Touch(element, side, wrap));
        }
      }
    }
    for (List<Touch> pair : touching.values()) {
      for (int end = 0; end < 2 && pair.size() == 2; end++) {
        Touch one = pair.get(end);
        Touch other = pair.get(1 - end);
        contacts
            .get(one.element.id)
            .add(
                new Contact(
                    one.side,
                    other.element.id,
                    other.side,
                    IntStream.range(0, 3)
                        .mapToObj(axis -> one.wrap.get(axis) - other.wrap.get(axis))
                        .toList()));
      }
    }
  }

  /** Two points in each unit square of a side, in thirds, so that none lies on a diagonal. */
  private List<Object> samples(Element element, List<Node> corners, int normal, int wrap) {
    int first = normal == 0 ? 1 : 0;
    int second = normal == 2 ? 1 : 2;
    Path2D outline = new Path2D.Double();
    outline.moveTo(3 * corners.get(0).on(first), 3 * corners.get(0).on(second));
    corners.forEach(node -> outline.lineTo(3 * node.on(first), 3 * node.on(second)));
    if (dimension == 2) {
      outline.lineTo(3 * corners.get(1).on(first), 3);
      outline.lineTo(3 * corners.get(0).on(first), 3);
    }
    int plane = corners.get(0).on(normal) - wrap;
    boolean rightOfCrack = element.nodes.stream().allMatch(node -> node.x >= ROOT);
    List<Object> samples = new ArrayList<>();
    Rectangle bounds = outline.getBounds();
    for (int u = bounds.x + 1; u < bounds.getMaxX(); u++) {
      for (int v = bounds.y + 1; v < bounds.getMaxY(); v++) {
        if (u % 3 + v % 3 == 3 && outline.contains(u, v)) {
          samples.add(
              List.of(
                  normal,
                  plane,
                  u,
                  v,
                  normal == 0 && plane == ROOT && u < 3 * crackEnd && rightOfCrack));
        }
      }
    }
    return samples;
  }

  public Set<Contact> contacts(Element element) {
    return contacts.get(element.id);
  }

  /**
   * Returns the periodic image of a node that is nearest the origin, whether or not it is a node.
   */
  public Node image(Node node) {
    for (int axis = 0; axis < dimension; axis++) {
      node = periodic[axis] && node.on(axis) == extent[axis] ? node.with(axis, 0) : node;
    }
    return node;
  }

  /** Returns each element's neighbours, itself never among them. */
  public Map<Long, SortedSet<Long>> graph(Adjacency adjacency) {
    Map<Node, Set<Long>> stars = new HashMap<>();
    elements.forEach(
        element ->
            element.nodes.forEach(
                node ->
                    stars.computeIfAbsent(image(node), any -> new HashSet<>()).add(element.id)));
    Map<Long, SortedSet<Long>> graph = new HashMap<>();
    for (Element element : elements) {
      SortedSet<Long> row = new TreeSet<>();
      contacts(element).forEach(contact -> row.add(contact.neighbour));
      if (adjacency == Adjacency.NODE) {
        element.nodes.forEach(node -> row.addAll(stars.get(image(node))));
      }
      row.remove(element.id);
      graph.put(element.id, row);
    }
    return graph;
  }

  public static List<Integer> tags(Element element) {
    return IntStream.of(STEEL, ODD)
        .filter(tag -> tag == STEEL ? element.nodes.get(0).x >= ROOT : element.id % 2 == 1)
        .boxed()
        .toList();
  }

  public static List<Integer> tags(Element element, int side) {
    boolean left = element.side(side).stream().allMatch(node -> node.x == 0);
    return left
        ? List.of(LEFT, WALLS)
        : element.side(side).stream().allMatch(node -> node.y == 0) ? List.of(WALLS) : List.of();
  }

  /** Returns a rank for each element, at random. With more than two ranks, rank 1 gets none. */
  public int[] scatter(Random random, int ranks) {
    return random
        .ints(elements.size(), 0, ranks)
        .map(rank -> ranks > 2 && rank == 1 ? 0 : rank)
        .toArray();
  }

  /**
   * Returns the elements of one rank. Each of a node's images is paired with the next, in a ring.
   */
  public Mesh share(int rank, int[] ranks) {
    Map<Node, List<Node>> images =
        elements.stream()
            .flatMap(element -> element.nodes.stream())
            .distinct()
            .collect(Collectors.groupingBy(this::image));
    Mesh.Builder mesh = Mesh.builder();
    Set<Node> added = new HashSet<>();
    for (int at = 0; at < ranks.length; at++) {
      Element element = elements.get(at);
      if (ranks[at] == rank) {
        for (Node node : element.nodes) {
          if (added.add(node)) {
            addNode(mesh, node, images.get(image(node)));
          }
        }
        addElement(mesh, element);
      }
    }
    if (rank == ranks[0]) {
      mesh.nameTag(dimension, STEEL, "steel")
          .nameTag(dimension - 1, LEFT, "left")
          .nameTag(dimension, ODD, "");
    }
    return mesh.build();
  }

  private void addNode(Mesh.Builder mesh, Node node, List<Node> images) {
    mesh.addNode(node.id(), place.apply(node, 0), place.apply(node, 1), place.apply(node, 2));
    if (images.size() > 1) {
      mesh.addPeriodicPair(node.id(), images.get((images.indexOf(node) + 1) % images.size()).id());
    }
    if (node.x + node.y + node.z == 0) {
      mesh.tagNode(ORIGIN, node.id());
    }
  }

  private void addElement(Mesh.Builder mesh, Element element) {
    mesh.addElement(
        element.id, element.shape, element.nodes.stream().mapToLong(Node::id).toArray());
    tags(element).forEach(mesh::tagLastElement);
    for (int side = 0; side < element.shape.faceCount(); side++) {
      long[] corners = element.side(side).stream().mapToLong(Node::id).toArray();
      Shape shape =
          List.of(Shape.LINE, Shape.TRIANGLE, Shape.QUADRILATERAL).get(corners.length - 2);
      tags(element, side).forEach(tag -> mesh.tagFace(tag, shape, corners));
    }
  }
}
