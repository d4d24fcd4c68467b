package dev.ballast.mesh.distributed;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ballast.mesh.Adjacency;
import dev.ballast.mesh.Lattice;
import dev.ballast.mesh.Lattice.Contact;
import dev.ballast.mesh.Lattice.Element;
import dev.ballast.mesh.Lattice.Node;
import dev.ballast.ordering.LocalOrder;
import dev.ballast.transport.Communicator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** What one rank's side of a distributed {@link Lattice} must be, worked out from the whole. */
final class Model {
  private final Communicator comm;
  private final Lattice lattice;
  private final int layers;
  private final Map<Long, SortedSet<Long>> graph;
  private final Map<Long, Element> elements = new HashMap<>();
  private final Map<Long, Node> nodes = new HashMap<>();
  private final Adjacency across;

  Model(Communicator comm, Lattice lattice, int layers, Adjacency across) {
    this.comm = comm;
    this.lattice = lattice;
    this.layers = layers;
    this.across = across;
    graph = lattice.graph(across);
    for (Element element : lattice.elements) {
      elements.put(element.id(), element);
      element.nodes().forEach(node -> nodes.put(node.id(), node));
    }
  }

  DistributedMeshBuilder builder() {
    return DistributedMesh.builder(comm)
        .ghostLayers(layers, across)
        .localOrder(
            List.of(LocalOrder.values()).get(lattice.elements.size() % LocalOrder.values().length))
        .warnings(warning -> {});
  }

  /** Collective: returns the owner of every id, having checked that it has just one. */
  Map<Long, Integer> owners(Entities entities) {
    long[] ids = comm.allGather(Arrays.copyOf(entities.ids(), entities.ownedCount()));
    int[] ranks =
        comm.allGather(IntStream.range(0, entities.ownedCount()).map(any -> comm.rank()).toArray());
    Map<Long, Integer> owners =
        IntStream.range(0, ids.length)
            .boxed()
            .collect(Collectors.toMap(at -> ids[at], at -> ranks[at]));
    assertThat(owners.keySet())
        .isEqualTo(entities instanceof Cells ? elements.keySet() : nodes.keySet());
    return owners;
  }

  /** Collective. */
  void check(DistributedMesh mesh) {
    Map<Long, Integer> cellOwners = owners(mesh.cells());
    checkLayers(mesh.cells(), cellOwners);
    checkEntities(mesh.cells(), cellOwners);
    checkEntities(mesh.nodes(), owners(mesh.nodes()));
    checkNodes(mesh);
    checkFaces(mesh);
    checkTags(mesh);
  }

  private void checkLayers(Cells cells, Map<Long, Integer> owners) {
    Map<Long, Integer> expected = new HashMap<>();
    Set<Long> front =
        owners.keySet().stream().filter(id -> owners.get(id) == comm.rank()).collect(toSet());
    for (int layer = 0; layer <= layers; layer++) {
      for (long id : front) {
        expected.putIfAbsent(id, layer);
      }
      front = front.stream().flatMap(id -> graph.get(id).stream()).collect(toSet());
    }
    assertThat(
            IntStream.range(0, cells.count())
                .boxed()
                .collect(Collectors.toMap(cell -> cells.ids()[cell], cells::layer)))
        .isEqualTo(expected);
    assertThat(IntStream.range(0, cells.count()).map(cells::layer).toArray()).isSorted();
  }

  private void checkEntities(Entities entities, Map<Long, Integer> owners) {
    long[] ids = entities.ids();
    Set<Long> copied =
        Arrays.stream(comm.allGather(Arrays.copyOfRange(ids, entities.ownedCount(), ids.length)))
            .boxed()
            .collect(toSet());
    Numbering even = entities.number(index -> ids[index] % 2 == 0);
    long[] numbered =
        comm.allGather(
            Arrays.stream(ids, 0, entities.ownedCount()).filter(id -> id % 2 == 0).toArray());
    assertThat(even.total()).isEqualTo(numbered.length);
    assertThat(
            Arrays.stream(even.numbers(), 0, entities.ownedCount())
                .filter(number -> number >= 0)
                .toArray())
        .isEqualTo(LongStream.range(even.first(), even.first() + even.ownedCount()).toArray());
    for (int index = 0; index < ids.length; index++) {
      long number = even.numbers()[index];
      assertThat(
              List.of(
                  entities.indexOf(ids[index]),
                  entities.owner(index),
                  index < entities.ownedCount(),
                  index < entities.interiorCount(),
                  number < 0 ? "odd" : numbered[(int) number]))
          .isEqualTo(
              List.of(
                  index,
                  owners.get(ids[index]),
                  owners.get(ids[index]) == comm.rank(),
                  !copied.contains(ids[index]),
                  ids[index] % 2 == 1 ? "odd" : ids[index]));
    }
    assertThat(entities.indexOf(-5)).isEqualTo(-1);
    assertThat(Arrays.stream(entities.inIdOrder()).mapToLong(index -> ids[index]).toArray())
        .isEqualTo(Arrays.stream(ids).sorted().toArray());
  }

  private void checkNodes(DistributedMesh mesh) {
    Cells cells = mesh.cells();
    Nodes local = mesh.nodes();
    for (int cell = 0; cell < cells.count(); cell++) {
      Element element = elements.get(cells.ids()[cell]);
      assertThat(cells.shape(cell)).isEqualTo(element.shape());
      assertThat(
              Arrays.stream(cells.nodes(), cells.nodeOffsets()[cell], cells.nodeOffsets()[cell + 1])
                  .mapToObj(node -> nodes.get(local.ids()[node]))
                  .toList())
          .isEqualTo(element.nodes());
    }
    assertThat(Arrays.stream(cells.nodes()).distinct().count()).isEqualTo(local.count());
    assertThat(
            Arrays.stream(cells.nodes(), 0, cells.nodeOffsets()[cells.ownedCount()])
                .filter(node -> node < local.ownedCount())
                .distinct()
                .count())
        .isEqualTo(local.ownedCount());
    Map<Node, Long> masters =
        nodes.values().stream().collect(Collectors.toMap(lattice::image, Node::id, Math::min));
    for (int index = 0; index < local.count(); index++) {
      Node node = nodes.get(local.ids()[index]);
      assertThat(Arrays.copyOfRange(local.coordinates(), 3 * index, 3 * index + 3))
          .containsExactly(node.x(), node.y(), node.z());
      assertThat(local.masterId(index)).isEqualTo(masters.get(lattice.image(node)));
    }
  }

  private void checkFaces(DistributedMesh mesh) {
    Cells cells = mesh.cells();
    Faces faces = mesh.faces();
    for (int cell = 0; cell < cells.count(); cell++) {
      Element element = elements.get(cells.ids()[cell]);
      List<Contact> expected = new ArrayList<>(lattice.contacts(element));
      IntStream.range(0, element.shape().faceCount())
          .filter(
              side ->
                  lattice.contacts(element).stream().noneMatch(contact -> contact.side() == side))
          .forEach(side -> expected.add(new Contact(side, -1, -1, List.of(0, 0, 0))));
      expected.sort(Comparator.comparingInt(Contact::side).thenComparingLong(Contact::neighbour));
      assertThat(faces.offsets()[cell + 1] - faces.offsets()[cell]).isEqualTo(expected.size());
      int face = faces.offsets()[cell];
      for (Contact contact : expected) {
        int index = cells.indexOf(contact.neighbour());
        int neighbour = contact.neighbour() < 0 ? Faces.BOUNDARY : index < 0 ? Faces.REMOTE : index;
        assertThat(
                List.of(
                    faces.cell(face),
                    faces.side(face),
                    faces.neighbours()[face],
                    faces.oppositeSide(face),
                    faces.tag(face)))
            .isEqualTo(
                List.of(
                    cell,
                    contact.side(),
                    neighbour,
                    contact.oppositeSide(),
                    least(Lattice.tags(element, contact.side()))));
        assertThat(List.of(faces.shift(face, 0), faces.shift(face, 1), faces.shift(face, 2)))
            .isEqualTo(contact.shift().stream().map(Integer::doubleValue).toList());
        assertThat(
                Arrays.stream(faces.corners(face++))
                    .mapToObj(node -> nodes.get(mesh.nodes().ids()[node]))
                    .toList())
            .isIn(element.side(contact.side()), reversed(element.side(contact.side())));
      }
    }
  }

  private static <T> List<T> reversed(List<T> items) {
    List<T> copy = new ArrayList<>(items);
    Collections.reverse(copy);
    return copy;
  }

  private static int least(List<Integer> tags) {
    return tags.isEmpty() ? 0 : Collections.min(tags);
  }

  private void checkTags(DistributedMesh mesh) {
    Cells cells = mesh.cells();
    Faces faces = mesh.faces();
    IntFunction<List<Integer>> ofCell = cell -> Lattice.tags(elements.get(cells.ids()[cell]));
    IntFunction<List<Integer>> ofFace =
        face -> Lattice.tags(elements.get(cells.ids()[faces.cell(face)]), faces.side(face));
    IntFunction<Node> node = index -> nodes.get(mesh.nodes().ids()[index]);
    Set<Node> steel =
        lattice.elements.stream()
            .filter(element -> Lattice.tags(element).contains(Lattice.STEEL))
            .flatMap(element -> element.nodes().stream())
            .collect(toSet());
    assertThat(where(cells.count(), cell -> cells.tag(cell) != least(ofCell.apply(cell))))
        .isEmpty();
    assertThat(mesh.cellsTagged("steel"))
        .isEqualTo(where(cells.count(), cell -> ofCell.apply(cell).contains(Lattice.STEEL)));
    assertThat(mesh.cellsTagged(Lattice.ODD))
        .isEqualTo(where(cells.count(), cell -> ofCell.apply(cell).contains(Lattice.ODD)));
    assertThat(mesh.facesTagged("left"))
        .isEqualTo(where(faces.count(), face -> ofFace.apply(face).contains(Lattice.LEFT)));
    assertThat(mesh.facesTagged(Lattice.WALLS))
        .isEqualTo(where(faces.count(), face -> ofFace.apply(face).contains(Lattice.WALLS)));
    int count = mesh.nodes().count();
    assertThat(mesh.nodesTagged("left"))
        .isEqualTo(where(count, index -> node.apply(index).x() == 0));
    assertThat(mesh.nodesTagged("steel"))
        .isEqualTo(where(count, index -> steel.contains(node.apply(index))));
    assertThat(mesh.nodesTagged(0, Lattice.ORIGIN))
        .isEqualTo(where(count, index -> node.apply(index).id() == 1));
  }

  private static int[] where(int count, IntPredicate test) {
    return IntStream.range(0, count).filter(test).toArray();
  }
}
