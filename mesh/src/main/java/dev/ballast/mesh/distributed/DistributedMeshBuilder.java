package dev.ballast.mesh.distributed;

import static java.util.Objects.requireNonNull;

import dev.ballast.loadbalance.Balancer;
import dev.ballast.loadbalance.Method;
import dev.ballast.loadbalance.Partition;
import dev.ballast.loadbalance.Workload;
import dev.ballast.mesh.Adjacency;
import dev.ballast.mesh.Mesh;
import dev.ballast.mesh.adjacency.Contacts;
import dev.ballast.mesh.checkpoint.Checkpoint;
import dev.ballast.mesh.io.Elements;
import dev.ballast.mesh.io.Format;
import dev.ballast.mesh.io.InputFiles;
import dev.ballast.mesh.overlap.Distribution;
import dev.ballast.mesh.split.SplitFolder;
import dev.ballast.mesh.table.Consistency;
import dev.ballast.mesh.table.FieldData;
import dev.ballast.mesh.table.MeshContents;
import dev.ballast.mesh.table.MeshTable;
import dev.ballast.mesh.vtk.Grid;
import dev.ballast.ordering.LocalOrder;
import dev.ballast.plan.CommPlan;
import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.FixedWidth;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.engine.CollectiveCall;
import dev.ballast.transport.engine.Group;
import dev.ballast.transport.engine.Warnings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Collects the options of a {@link DistributedMesh}, which must be the same on every rank, and
 * makes one from a file, from cells, or from a checkpoint.
 */
public final class DistributedMeshBuilder {
  private final Group group;
  private int layers = 1;
  private Adjacency ghostAdjacency = Adjacency.FACE;
  private Adjacency adjacency = Adjacency.FACE;
  private InputFiles files;
  private List<String> weightArrays = List.of();
  private LocalOrder order = LocalOrder.HILBERT;
  private @Nullable Balancer balancer;
  private Consumer<String> warnings = warning -> Warnings.log("dev.ballast.mesh", warning);

  DistributedMeshBuilder(Communicator comm) {
    group = Group.of(comm);
    files = InputFiles.on(comm);
  }

  /**
   * Sets how many layers of other ranks' cells each rank has copies of. The default is one, across
   * faces.
   *
   * @param across {@link Adjacency#FACE}, as finite volumes need, or {@link Adjacency#NODE}, which
   *     gives a node's owner every cell round it
   */
  public DistributedMeshBuilder ghostLayers(int layers, Adjacency across) {
    this.layers = layers;
    this.ghostAdjacency = requireNonNull(across, "across");
    return this;
  }

  /**
   * Sets which cells a balancer takes as neighbours; the default is {@link Adjacency#FACE}. With
   * {@link Adjacency#CONFORMING}, periodic sides and hanging faces are on the boundary for the
   * whole mesh.
   */
  public DistributedMeshBuilder adjacency(Adjacency adjacency) {
    this.adjacency = requireNonNull(adjacency, "adjacency");
    return this;
  }

  /** Sets which of a file's elements are cells. The default is those of the highest dimension. */
  public DistributedMeshBuilder elements(Elements elements) {
    files = files.withElements(elements);
    return this;
  }

  /** Names the format of a file. By default, its first bytes or its extension do. */
  public DistributedMeshBuilder format(Format format) {
    files = files.withFormat(format);
    return this;
  }

  /**
   * Names the cell array of a VTK file that holds the tags. The default is the first with a usual
   * name, such as "material".
   */
  public DistributedMeshBuilder tagArray(String name) {
    files = files.withTagArray(name);
    return this;
  }

  /**
   * Names cell arrays of a VTK file that the first partition balances. Each becomes a cell field of
   * its name.
   */
  public DistributedMeshBuilder weightArrays(String... names) {
    files = files.withWeightArrays(names);
    weightArrays = List.of(names);
    return this;
  }

  /**
   * Sets the order of each rank's cells within their {@linkplain Entities runs}. Nodes then come as
   * the cells first use them, or with {@link LocalOrder#ID} by id. The default is {@link
   * LocalOrder#HILBERT}, which keeps neighbours close in memory. The files of a {@link #split} are
   * always in order of id.
   */
  public DistributedMeshBuilder localOrder(LocalOrder order) {
    this.order = requireNonNull(order, "order");
    return this;
  }

  /**
   * Sets the balancer for the first partition. The default is the graph method, a part for each
   * rank.
   */
  public DistributedMeshBuilder balancer(Balancer balancer) {
    this.balancer = requireNonNull(balancer, "balancer");
    return this;
  }

  /**
   * Sets what takes the warnings, on rank 0: of a file, and of each partition. The default is
   * SLF4J.
   */
  public DistributedMeshBuilder warnings(Consumer<String> warnings) {
    this.warnings = requireNonNull(warnings, "warnings");
    return this;
  }

  /**
   * Collective: reads a mesh from Gmsh, VTK or Exodus II as {@link InputFiles} does, partitions it
   * and distributes it. A cell's id is its position among the file's cells, from 0, and a node's is
   * its number in the file.
   *
   * @throws IOException on every rank, naming the file and the cause
   */
  public DistributedMesh read(Path file) throws IOException {
    try (CollectiveCall call = begin("read")) {
      Distributor distributor = distributor();
      Mesh share = files.withWarnings(warnings).readMesh(file);
      List<FieldData> weights =
          IntStream.range(0, weightArrays.size())
              .mapToObj(
                  kind ->
                      new FieldData(
                          weightArrays.get(kind),
                          /* onNodes= */ false,
                          new FixedWidth<>(ArrayKind.DOUBLES, share.weights().get(kind), 1)))
              .toList();
      MeshContents cells = group.agree(() -> MeshContents.of(share.table()));
      return partition(
          distributor,
          new MeshContents(cells.cells(), cells.parts(), cells.nodeIds(), weights),
          weights.size());
    }
  }

  /**
   * Collective: makes a mesh in which each rank owns the cells that it gives.
   *
   * @throws IllegalArgumentException on every rank, if two cells have one id, or two ranks put a
   *     node in different places
   */
  public DistributedMesh build(Mesh own) {
    try (CollectiveCall call = begin("build")) {
      Distributor distributor = distributor();
      return keep(distributor, inRanksPart(checked(own)));
    }
  }

  /**
   * Collective: as {@link #build(Mesh)}, but each cell goes to a rank that the caller has chosen.
   */
  public DistributedMesh build(Mesh cells, int[] ranks) {
    try (CollectiveCall call = begin("build(cells, ranks)")) {
      Distributor distributor = distributor();
      MeshContents given = checked(cells);
      group.check(() -> requireEachBelow("ranks", ranks, cells.elementCount(), group.size()));
      return keep(distributor, inRanksPart(distributor.move(given, CommPlan.create(group, ranks))));
    }
  }

  /**
   * Collective: tells whether a checkpoint has ever been completed in a folder. Rank 0 looks, for
   * all.
   */
  public boolean hasCheckpoint(Path folder) {
    try (CollectiveCall call = begin("hasCheckpoint")) {
      boolean found = group.agree(() -> group.rank() == 0 && Checkpoint.isIn(folder));
      return group.allReduce(found ? 1 : 0, Reduction.MAX) > 0;
    }
  }

  /**
   * Collective: restores a {@linkplain DistributedMesh#checkpoint checkpoint}, with its tags,
   * fields and attributes, and with this builder's ghost layers. At the rank count that wrote it,
   * each rank gets its cells back; at any other, they are partitioned anew.
   *
   * @throws IOException on every rank, naming the file, if one is missing or damaged
   */
  public DistributedMesh restore(Path folder) throws IOException {
    try (CollectiveCall call = begin("restore")) {
      Distributor distributor = distributor();
      Checkpoint saved = Checkpoint.read(group, folder);
      DistributedMesh mesh =
          saved.writers() == group.size()
              ? keep(distributor, saved.share())
              : partition(distributor, saved.share(), 0);
      mesh.attributes().putAll(saved.attributes());
      return mesh;
    }
  }

  /**
   * Collective: writes files from which a solver in any language can start, as {@code ballast
   * split} does: each part's cells, its ghost layers and its exchange lists. The files are the same
   * at any rank count, and replace those of an earlier split.
   *
   * @param parts the part of each of this rank's cells, from 0 to {@code partCount - 1}
   * @throws IOException on every rank, naming the file and the cause
   */
  public void split(Mesh cells, int[] parts, int partCount, Path folder) throws IOException {
    try (CollectiveCall call = begin("split into " + partCount)) {
      Distributor distributor = distributor();
      MeshTable mesh = checked(cells).cells();
      group.check(() -> requireEachBelow("parts", parts, mesh.size(), partCount));
      long cut = group.allReduce(Grid.cutToCorners(mesh), Reduction.SUM);
      if (cut > 0) {
        distributor.warn(
            cut
                + " cells are written by their corners alone, since VTK's quadratic types do not hold their nodes");
      }
      try (Distribution pieces =
          distributor.cut(mesh, distributor.contacts(mesh), parts, partCount, LocalOrder.ID)) {
        SplitFolder.write(group, pieces, partCount, layers, folder);
      }
    }
  }

  /** The options are the call's object, so ranks that differ in them are told so. */
  private CollectiveCall begin(String method) {
    return group.begin(
        "DistributedMeshBuilder." + method,
        "builders",
        "%d layers across %s, adjacency %s, %s"
            .formatted(
                layers,
                ghostAdjacency,
                adjacency,
                balancer == null ? "no balancer" : "a balancer"));
  }

  private Distributor distributor() {
    return group.agree(
        () -> new Distributor(group, layers, ghostAdjacency, adjacency, order, warnings));
  }

  private MeshContents checked(Mesh mesh) {
    MeshTable table = Consistency.check(group, group.agree(() -> mesh.table()));
    return group.agree(() -> MeshContents.of(table));
  }

  private static void requireEachBelow(String argument, int[] values, int cells, int limit) {
    if (limit < 1) {
      throw new IllegalArgumentException(
          "the number of " + argument + " is " + limit + ", but must be 1 or more");
    }
    if (values.length != cells) {
      throw new IllegalArgumentException(
          "%s has length %d, but there are %d cells".formatted(argument, values.length, cells));
    }
    for (int cell = 0; cell < cells; cell++) {
      if (values[cell] < 0 || values[cell] >= limit) {
        throw new IllegalArgumentException(
            "%s[%d] is %d, but must be from 0 to %d"
                .formatted(argument, cell, values[cell], limit - 1));
      }
    }
  }

  private int[] thisRank(MeshContents share) {
    return group.agree(
        () -> IntStream.range(0, share.cells().size()).map(cell -> group.rank()).toArray());
  }

  private MeshContents inRanksPart(MeshContents share) {
    return share.withParts(thisRank(share));
  }

  private DistributedMesh keep(Distributor distributor, MeshContents share) {
    return new DistributedMesh(
        distributor,
        distributor.place(share, distributor.contacts(share.cells()), thisRank(share)));
  }

  /** Takes how many of the first fields are weights. */
  private DistributedMesh partition(Distributor distributor, MeshContents uneven, int weights) {
    MeshContents share = distributor.move(uneven, Mesh.of(uneven.cells()).spreadPlan(group));
    Contacts contacts = distributor.contacts(share.cells());
    Balancer chosen =
        balancer != null ? balancer : Balancer.builder(group).method(Method.GRAPH).build();
    Workload.Builder work = distributor.workload(share.cells(), contacts, chosen);
    share.fields().stream()
        .limit(weights)
        .forEach(field -> work.addWeights(field.column().values()));
    Partition partition = distributor.reported(chosen.partition(work.build()));
    return new DistributedMesh(
        distributor,
        distributor.place(share.withParts(partition.parts()), contacts, partition.ranks()));
  }
}
