package dev.ballast.mesh.distributed;

import static java.util.Objects.requireNonNull;

import dev.ballast.loadbalance.Balancer;
import dev.ballast.loadbalance.Partition;
import dev.ballast.loadbalance.Workload;
import dev.ballast.mesh.Mesh;
import dev.ballast.mesh.Tag;
import dev.ballast.mesh.adjacency.Contacts;
import dev.ballast.mesh.checkpoint.Checkpoint;
import dev.ballast.mesh.table.Marks;
import dev.ballast.mesh.table.MeshContents;
import dev.ballast.ordering.Colouring;
import dev.ballast.timers.Timer;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Request;
import dev.ballast.transport.engine.CollectiveCall;
import dev.ballast.transport.engine.Group;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One rank's side of a mesh that is spread over all: its own cells, layers of ghost cells round
 * them, their nodes and tags, and fields on both.
 *
 * <pre>{@code
 * DistributedMesh mesh = DistributedMesh.builder(comm).ghostLayers(2, Adjacency.FACE).read(file);
 * CellField q = mesh.cellField("q", 1);
 * for (int step = 1; step <= 300; step++) {
 *   q.updateGhosts();
 *   advance(mesh.faces(), mesh.facesTagged("inlet"), q.values());
 *   mesh.rebalance(balancer, costs);
 * }
 * mesh.writeVtk(Path.of("out.pvtu"));
 * }</pre>
 *
 * <p>Methods are local unless they say that they are collective. A bad argument to a collective one
 * throws on every rank, and leaves the mesh as it was. Files must lie on a file system that all
 * ranks share. A mesh belongs to its rank's thread, and needs no closing.
 */
public final class DistributedMesh {
  /** After a miss, an imbalance within this share of it is taken to be the same load. */
  private static final double SAME_IMBALANCE = 0.02;

  private final Distributor distributor;
  private final Group group;
  private final String name;
  private final TagLookup tags;

  /** A bit for each dimension that a cell has, on any rank. */
  private final int dimensions;

  private final FieldSet fields;
  private final Map<String, Double> attributes = new LinkedHashMap<>();
  private Layout layout;

  /** The latest partition, whose cuts a geometric method starts from. */
  private @Nullable Partition previous;

  /** The balancer that made it, if it missed its tolerance. */
  private @Nullable Balancer missedBy;

  DistributedMesh(Distributor distributor, Distributor.Placed placed) {
    this.distributor = distributor;
    group = distributor.group();
    name = group.newName("mesh");
    layout = placed.layout();
    tags = new TagLookup(layout.piece().mesh().tags());
    dimensions = layout.dimensions(group);
    fields = new FieldSet(group, layout.cells(), layout.nodes());
    placed.fields().forEach(fields::put);
  }

  /** Starts from the defaults: one ghost layer across faces, and the graph method. */
  public static DistributedMeshBuilder builder(Communicator comm) {
    return new DistributedMeshBuilder(comm);
  }

  /** Returns this rank's cells, as they are until a rebalance moves something. */
  public Cells cells() {
    return layout.cells();
  }

  /** Returns this rank's nodes, as they are until a rebalance moves something. */
  public Nodes nodes() {
    return layout.nodes();
  }

  /** Returns the faces of this rank's cells, as they are until a rebalance moves something. */
  public Faces faces() {
    return layout.faces();
  }

  /**
   * Collective: colours the cells so that no two of one colour share a node, or its periodic image.
   * Threads can then add up the cells of one colour into their nodes without locks. The classes are
   * of even size over the whole mesh, and a cell has the same colour at any rank count.
   *
   * @return a colour for each of the {@link #cells}, ghosts included, until a rebalance moves
   *     something
   */
  public Colouring colourCells() {
    try (CollectiveCall call = group.begin("DistributedMesh.colourCells", "meshes", name)) {
      return layout.colourCells(group);
    }
  }

  /** Returns the tags of the whole mesh, by dimension and then number. */
  public List<Tag> tags() {
    return Mesh.of(layout.piece().mesh()).tags();
  }

  /** Tells whether the whole mesh has a tag of this name. */
  public boolean hasTag(String name) {
    return tags.has(name);
  }

  /**
   * Returns a new array of the cells that have a tag, ghosts included, by ascending index. Like the
   * other searches for a tag, it reads the rank's whole piece, so keep the result.
   *
   * @throws IllegalArgumentException if the whole mesh has no such tag in the dimension of cells
   */
  public int[] cellsTagged(String name) {
    return cellsTagged(tags.named(name));
  }

  /** As {@link #cellsTagged(String)}, by the tag's number. */
  public int[] cellsTagged(int number) {
    return cellsTagged(tags.numbered(number));
  }

  private int[] cellsTagged(LongPredicate tag) {
    LongPredicate wanted = tags.onlyOf("cells", dimensions, tag);
    Marks marks = layout.piece().mesh().elements().marks();
    return IntStream.range(0, cells().count())
        .filter(cell -> marks.has(cell, Marks.ELEMENT_TAG, 0, wanted))
        .toArray();
  }

  /**
   * As {@link #cellsTagged(String)}, for the {@link #faces}. Both cells have a tagged inner face.
   */
  public int[] facesTagged(String name) {
    return facesTagged(tags.named(name));
  }

  /** As {@link #facesTagged(String)}, by the tag's number. */
  public int[] facesTagged(int number) {
    return facesTagged(tags.numbered(number));
  }

  private int[] facesTagged(LongPredicate tag) {
    return faces().tagged(tags.onlyOf("faces", dimensions >> 1, tag));
  }

  /**
   * As {@link #cellsTagged(String)}, for the nodes that have a tag or lie on an edge, a face or a
   * cell that has it, on whichever rank that is.
   */
  public int[] nodesTagged(String name) {
    return nodesTagged(tags.named(name));
  }

  /** As {@link #nodesTagged(String)}, by the tag's dimension and number. */
  public int[] nodesTagged(int dimension, int number) {
    return nodesTagged(tags.exactly(dimension, number));
  }

  private int[] nodesTagged(LongPredicate wanted) {
    Marks marks = layout.piece().nodeTags();
    return IntStream.range(0, nodes().count())
        .filter(node -> marks.has(node, Marks.NODE_TAG, 0, wanted))
        .toArray();
  }

  /**
   * Collective: returns the field of this name, with {@code width} values on each cell. If the mesh
   * has none, as it may from a checkpoint, it gets one full of zeros.
   *
   * @throws IllegalArgumentException on every rank, if the name is that of another kind of field
   */
  public CellField cellField(String name, int width) {
    return (CellField) field(name, /* onNodes= */ false, /* lists= */ false, width);
  }

  /** Collective: as {@link #cellField}, on the nodes. */
  public NodeField nodeField(String name, int width) {
    return (NodeField) field(name, /* onNodes= */ true, /* lists= */ false, width);
  }

  /**
   * Collective: as {@link #cellField}, for a list on each cell of items with {@code width} values.
   */
  public ListField cellLists(String name, int width) {
    return (ListField) field(name, /* onNodes= */ false, /* lists= */ true, width);
  }

  /** Collective: as {@link #cellLists}, on the nodes. */
  public ListField nodeLists(String name, int width) {
    return (ListField) field(name, /* onNodes= */ true, /* lists= */ true, width);
  }

  private MeshField field(String fieldName, boolean onNodes, boolean lists, int width) {
    try (CollectiveCall call =
        group.begin(
            "DistributedMesh.field",
            "fields",
            MeshField.describe(fieldName, onNodes, lists, width) + " of " + name)) {
      group
          .agree(() -> fields.valuesIfNew(fieldName, onNodes, lists, width))
          .ifPresent(fields::put);
      return fields.get(fieldName);
    }
  }

  /**
   * Collective: returns weights that follow a timer. They are kept in a cell field of this name.
   */
  public CellCosts cellCosts(String name, Timer timer) {
    CellField logFactors = cellField(name, 1);
    return group.agree(() -> new CellCosts(group, logFactors, timer::seconds));
  }

  /** Returns the fields, in the order in which they were made. */
  public List<MeshField> fields() {
    return fields.all();
  }

  /** On every rank: takes a field off the mesh, so that it is no longer moved, written or saved. */
  public void remove(MeshField field) {
    fields.remove(field);
  }

  /**
   * On every rank: updates the ghosts of several fields, in one message to each neighbour, and
   * waits.
   */
  public void updateGhosts(MeshField... several) {
    postUpdateGhosts(several).await();
  }

  /** On every rank: starts to {@linkplain #updateGhosts update} several fields. */
  public Request postUpdateGhosts(MeshField... several) {
    return fields.postUpdateGhosts(List.of(several));
  }

  /**
   * Returns named numbers that go into checkpoints, such as the step and the time. The program
   * fills and reads the map. Rank 0's is saved, and every rank gets it back.
   */
  public Map<String, Double> attributes() {
    return attributes;
  }

  /**
   * Collective: evens out the weights, if they are further out than the balancer {@linkplain
   * Balancer.Builder#rebalanceAbove puts up with}. Cells move with their nodes, tags and fields,
   * and the ghosts are rebuilt with their owners' values. If the balancer misses its tolerance, it
   * is not tried again until the imbalance has changed by 2%.
   *
   * @param balancer over this mesh's communicator
   * @param weights one array, or {@linkplain Workload.Builder#addWeights several} to be balanced
   *     together, with a value for each own cell; any further values are ignored
   * @return whether any cell changed rank, the same on all. If so, every index and array that was
   *     taken from the mesh or its fields is out of date
   */
  public boolean rebalance(Balancer balancer, double[]... weights) {
    try (CollectiveCall call = beginWith("rebalance", fields.all())) {
      List<double[]> own =
          group.agree(
              () ->
                  Arrays.stream(requireNonNull(weights, "weights"))
                      .map(each -> ofOwnCells("weights", each, cells()))
                      .toList());
      group.check(
          () -> {
            requireNonNull(balancer, "balancer");
            fields.requireSettled();
          });
      Workload work = weighed(Workload.builder(layout.ownIds()), own);
      return !balancer.isBalanced(work, layout.parts())
          && !isAsLastMissed(balancer, work)
          && repartition(balancer, own);
    }
  }

  private static Workload weighed(Workload.Builder work, List<double[]> weights) {
    weights.forEach(work::addWeights);
    return work.build();
  }

  /** A load that cannot be balanced must not cost a whole partitioning at every step. */
  private boolean isAsLastMissed(Balancer balancer, Workload work) {
    if (previous == null || !balancer.equals(missedBy)) {
      return false;
    }
    double[] then = previous.imbalances();
    double[] now = balancer.evaluate(work, layout.parts()).imbalances();
    return now.length == then.length
        && IntStream.range(0, now.length)
            .allMatch(weight -> Math.abs(now[weight] / then[weight] - 1) <= SAME_IMBALANCE);
  }

  private boolean repartition(Balancer balancer, List<double[]> weights) {
    MeshContents share = group.agree(() -> layout.contents(fields.data()));
    Contacts contacts = group.agree(() -> layout.piece().contacts().select(layout.ownRows()));
    Partition partition =
        distributor.reported(
            repartition(
                balancer,
                weighed(distributor.workload(share.cells(), contacts, balancer), weights)));
    int[] ranks = group.agree(partition::ranks);
    boolean moves =
        group.allReduce(
                Arrays.stream(ranks).anyMatch(rank -> rank != group.rank()) ? 1 : 0, Reduction.MAX)
            > 0;
    if (moves) {
      Distributor.Placed placed =
          distributor.place(share.withParts(partition.parts()), contacts, ranks);
      layout.release();
      layout = placed.layout();
      fields.replace(layout.cells(), layout.nodes(), placed.fields());
    } else {
      System.arraycopy(partition.parts(), 0, layout.parts(), 0, ranks.length);
    }
    previous = partition;
    missedBy = partition.toleranceMet() ? null : balancer;
    return moves;
  }

  private Partition repartition(Balancer balancer, Workload work) {
    return previous == null
        ? balancer.repartition(work, layout.parts())
        : balancer.repartition(work, previous, layout.parts());
  }

  /** Returns a copy of the values of the own cells. */
  static double[] ofOwnCells(String argument, double[] values, Entities cells) {
    if (requireNonNull(values, argument).length < cells.ownedCount()) {
      throw new IllegalArgumentException(
          "%s has length %d, but this rank owns %d cells"
              .formatted(argument, values.length, cells.ownedCount()));
    }
    return Arrays.copyOf(values, cells.ownedCount());
  }

  /**
   * Collective: writes the own cells of each rank to a VTU file beside an index, which ParaView
   * opens. Each cell also has its id, part and tag. A list is written as its length.
   *
   * @param file the index, ending in {@code .pvtu}
   * @param chosen the fields to write; all, if none is given
   * @throws IOException on every rank, naming the file and the cause
   */
  public void writeVtk(Path file, MeshField... chosen) throws IOException {
    List<MeshField> written = orAll(chosen);
    try (CollectiveCall call = beginWith("writeVtk", written, file.getFileName())) {
      output(written).write(file);
    }
  }

  /**
   * Collective: as {@link #writeVtk}, for one step of a series in time. The series keeps the steps
   * before this time and forgets any others, so a restart continues it and a new run begins it
   * anew.
   *
   * @param series the list of steps, ending in {@code .pvd}; their files go in a folder beside it
   */
  public void appendVtk(Path series, double time, MeshField... chosen) throws IOException {
    List<MeshField> written = orAll(chosen);
    try (CollectiveCall call = beginWith("appendVtk", written, series.getFileName(), time)) {
      output(written).append(series, time);
    }
  }

  private List<MeshField> orAll(MeshField[] chosen) {
    return chosen.length == 0 ? fields.all() : Arrays.asList(chosen);
  }

  private VtkOutput output(List<MeshField> written) {
    return group.agree(
        () -> new VtkOutput(group, layout, written.stream().map(fields::own).toList()));
  }

  /**
   * Collective: saves the mesh with its tags, fields and {@link #attributes} in a folder, from
   * which {@link DistributedMeshBuilder#restore} starts at any rank count. An earlier checkpoint
   * there stays whole until this one is, even if the job is killed or the disk fills.
   *
   * @throws IOException on every rank, naming the file and the cause
   */
  public void checkpoint(Path folder) throws IOException {
    try (CollectiveCall call = beginWith("checkpoint", fields.all(), folder.getFileName())) {
      group.check(fields::requireSettled);
      Checkpoint.write(
          group,
          folder,
          group.agree(() -> layout.contents(fields.data().stream().map(layout::ownPart).toList())),
          attributes);
    }
  }

  /**
   * The fields and arguments are part of the call's object, so ranks that differ in them are told
   * so.
   */
  private CollectiveCall beginWith(String method, List<MeshField> used, Object... arguments) {
    return group.begin(
        "DistributedMesh." + method,
        "meshes",
        name
            + " with "
            + used
            + (arguments.length == 0 ? "" : " for " + Arrays.toString(arguments)));
  }

  /** Returns the name that errors use, such as "mesh 1". All ranks have the same. */
  @Override
  public String toString() {
    return name;
  }
}
