package dev.ballast.mesh.io;

import static java.util.Objects.requireNonNull;

import dev.ballast.loadbalance.graph.Ownership;
import dev.ballast.mesh.Adjacency;
import dev.ballast.mesh.Dataset;
import dev.ballast.mesh.Mesh;
import dev.ballast.mesh.ObjectSet;
import dev.ballast.mesh.csv.PointReader;
import dev.ballast.mesh.csv.ValueReader;
import dev.ballast.mesh.exodus.ExodusReader;
import dev.ballast.mesh.files.MalformedFileException;
import dev.ballast.mesh.gmsh.GmshReader;
import dev.ballast.mesh.hmetis.HmetisReader;
import dev.ballast.mesh.input.FormatReader;
import dev.ballast.mesh.input.OpenFile;
import dev.ballast.mesh.input.Reading;
import dev.ballast.mesh.input.TextScanner;
import dev.ballast.mesh.matrixmarket.MatrixMarketReader;
import dev.ballast.mesh.metis.MetisGraphReader;
import dev.ballast.mesh.metis.MetisMeshReader;
import dev.ballast.mesh.vtk.CellArrays;
import dev.ballast.mesh.vtk.VtkReader;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.engine.CollectiveCall;
import dev.ballast.transport.engine.Group;
import dev.ballast.transport.engine.Warnings;
import dev.ballast.transport.threads.LoneTransport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads files on all ranks together, so that none holds more than its share. Each rank gets a run
 * of the file's objects, whose ids count from 0 in the file's order.
 *
 * <pre>{@code
 * InputFiles files = InputFiles.on(comm).withWarnings(System.err::println);
 * Mesh mine = files.readMesh(Path.of("wing.exo"));
 * List<double[]> weights = files.readWeights(Path.of("cost.txt"), mine.elementCount());
 * }</pre>
 *
 * <p>Every read is collective, and gives the same objects, warnings and errors at any rank count. A
 * malformed file throws a {@link FileFormatException} on every rank. Only rank 0 needs to see the
 * file, and it may be a pipe. If all ranks see a plain Gmsh file or METIS graph, each reads its own
 * bytes, which is quicker. A name that ends in {@code .gz} is gunzipped.
 *
 * <p>It never changes: each {@code with} method returns a copy. The options must be the same on
 * every rank.
 */
public final class InputFiles {
  private record Options(
      @Nullable Format format,
      Elements elements,
      Adjacency adjacency,
      CellArrays arrays,
      OpenFile.Grain grain) {}

  private final Group group;
  private final Options options;
  private final Consumer<String> warnings;

  private InputFiles(Group group, Options options, Consumer<String> warnings) {
    this.group = group;
    this.options = options;
    this.warnings = warnings;
  }

  /** Returns a reader for these ranks, with the default options. Local. */
  public static InputFiles on(Communicator comm) {
    return new InputFiles(
        Group.of(comm),
        new Options(null, Elements.HIGHEST, Adjacency.FACE, CellArrays.USUAL, OpenFile.Grain.USUAL),
        warning -> Warnings.log("dev.ballast.mesh", warning));
  }

  /** Returns a reader that needs no ranks, and gives the caller the whole file. */
  public static InputFiles local() {
    return on(LoneTransport.group());
  }

  /** Names the format. By default, the file's first bytes or its extension do. */
  public InputFiles withFormat(Format format) {
    return with(
        new Options(
            requireNonNull(format, "format"),
            options.elements,
            options.adjacency,
            options.arrays,
            options.grain));
  }

  /** Sets which of a mesh's elements to take. The default is those of the highest dimension. */
  public InputFiles withElements(Elements elements) {
    return with(
        new Options(
            options.format,
            requireNonNull(elements, "elements"),
            options.adjacency,
            options.arrays,
            options.grain));
  }

  /**
   * Sets which elements of a {@link Format#METIS_MESH} are neighbours. The default is {@link
   * Adjacency#FACE}.
   */
  public InputFiles withAdjacency(Adjacency adjacency) {
    return with(
        new Options(
            options.format,
            options.elements,
            requireNonNull(adjacency, "adjacency"),
            options.arrays,
            options.grain));
  }

  /**
   * Names the cell array of a VTK file that holds the tags. The default is the first with a usual
   * name, such as "material".
   */
  public InputFiles withTagArray(String name) {
    return with(new CellArrays(requireNonNull(name, "name"), options.arrays.weights()));
  }

  /** Names cell arrays of a VTK file, which become the mesh's {@linkplain Mesh#weights weights}. */
  public InputFiles withWeightArrays(String... names) {
    return with(new CellArrays(options.arrays.tags(), List.of(names)));
  }

  /**
   * Sets what takes a line, on rank 0, for each thing that is left out or guessed. The default is
   * SLF4J, or standard error if that has no provider.
   */
  public InputFiles withWarnings(Consumer<String> warnings) {
    return new InputFiles(group, options, requireNonNull(warnings, "warnings"));
  }

  /** Lets a test take a small file the way of a large one. */
  InputFiles with(OpenFile.Grain grain) {
    return with(
        new Options(options.format, options.elements, options.adjacency, options.arrays, grain));
  }

  private InputFiles with(CellArrays arrays) {
    return with(
        new Options(options.format, options.elements, options.adjacency, arrays, options.grain));
  }

  private InputFiles with(Options others) {
    return new InputFiles(group, others, warnings);
  }

  /**
   * Collective: returns this rank's share, as a {@link Mesh} or an {@link ObjectSet}. All ranks get
   * the same of those, with the same kinds of data.
   */
  public Dataset read(Path file) throws IOException {
    return read("read", file, Format::of);
  }

  /**
   * Collective: as {@link #read}, for a file that must be a mesh. One whose name and first bytes
   * tell nothing is taken as Gmsh's.
   */
  public Mesh readMesh(Path file) throws IOException {
    if (read("readMesh", file, Format::ofMesh) instanceof Mesh mesh) {
      return mesh;
    }
    throw new FileFormatException(
        new MalformedFileException(file, "the file has no line, surface or volume elements"));
  }

  private interface Detection {
    Format of(TextScanner text) throws IOException;
  }

  @SuppressWarnings("EnumOrdinal") // All ranks run one release.
  private Dataset read(String method, Path file, Detection detection) throws IOException {
    return open(
        method,
        file,
        opened -> {
          Format format =
              options.format != null
                  ? options.format
                  : Format.values()[opened.probe(text -> detection.of(text).ordinal())];
          if (options.arrays.areNamed() && format != Format.VTK) {
            throw new MalformedFileException(
                file,
                "cell arrays have been named, but only a VTK file has any; give weights in a file of their own, or by tag");
          }
          return opened.read(reading -> reader(format, reading), warnings);
        });
  }

  private FormatReader<Dataset> reader(Format format, Reading reading) {
    boolean mixed = options.elements == Elements.ALL;
    return switch (format) {
      case GMSH -> new GmshReader(reading, mixed);
      case VTK -> new VtkReader(reading, options.arrays, mixed);
      case EXODUS -> new ExodusReader(reading, mixed);
      case METIS, CHACO -> new MetisGraphReader(reading, format == Format.CHACO);
      case METIS_MESH -> new MetisMeshReader(reading, options.adjacency);
      case HMETIS -> new HmetisReader(reading);
      case MATRIX_MARKET -> new MatrixMarketReader(reading);
      case XYZ, CSV -> new PointReader(reading, format == Format.XYZ);
    };
  }

  /**
   * Collective: returns the objects at the positions in a list of points without weights. It has a
   * point for each object, rank after rank.
   */
  public ObjectSet readCoordinates(Path file, ObjectSet objects) throws IOException {
    ObjectSet points = readPoints(file, objects.size());
    return objects.withCoordinates(points.dimensions(), requireNonNull(points.coordinates()));
  }

  ObjectSet readPoints(Path file, int count) throws IOException {
    return forObjects(
        "readCoordinates",
        file,
        count,
        (reading, run) -> new PointReader(reading, Format.XYZ.names(file)).placing(run));
  }

  /**
   * Collective: reads a line of up to 16 weights for each object, rank after rank, and returns an
   * array for each column.
   *
   * @param count this rank's objects
   */
  public List<double[]> readWeights(Path file, int count) throws IOException {
    return readWeights(file, count, ValueReader.MOST_WEIGHTS);
  }

  List<double[]> readWeights(Path file, int count, int mostColumns) throws IOException {
    return forObjects(
        "readWeights",
        file,
        count,
        (reading, run) -> ValueReader.ofWeights(reading, run, mostColumns));
  }

  /**
   * Collective: as {@link #readWeights}, for a partition file: each object's part, from 0 and below
   * {@code partCount}.
   */
  public int[] readParts(Path file, int count, int partCount) throws IOException {
    return ints(
        forObjects(
            "readParts",
            file,
            count,
            (reading, run) -> ValueReader.ofParts(reading, run, partCount)));
  }

  /**
   * Collective: as {@link #readParts}, for the part that each object is fixed to, with -1 for one
   * that is free.
   */
  public int[] readFixedParts(Path file, int count, int partCount) throws IOException {
    return ints(
        forObjects(
            "readFixedParts",
            file,
            count,
            (reading, run) -> ValueReader.ofNumbersOrNone(reading, run, "part", partCount)));
  }

  /**
   * Collective: as {@link #readWeights}, for each object's keep-together group, which is below
   * 2^53, or -1 for none.
   */
  public long[] readGroups(Path file, int count) throws IOException {
    return Arrays.stream(
            forObjects(
                    "readGroups",
                    file,
                    count,
                    (reading, run) -> ValueReader.ofNumbersOrNone(reading, run, "group", 1L << 53))
                .get(0))
        .mapToLong(number -> (long) number)
        .toArray();
  }

  private static int[] ints(List<double[]> column) {
    return Arrays.stream(column.get(0)).mapToInt(number -> (int) number).toArray();
  }

  private <T> T forObjects(
      String method, Path file, int count, BiFunction<Reading, Ownership, FormatReader<T>> reader)
      throws IOException {
    return open(
        method,
        file,
        opened -> {
          group.check(
              () -> {
                if (count < 0) {
                  throw new IllegalArgumentException("count is " + count + ", below 0");
                }
              });
          return opened.read(
              reading -> reader.apply(reading, Ownership.consecutive(reading.group, count)),
              warnings);
        });
  }

  private interface Use<T> {
    T of(OpenFile file) throws IOException;
  }

  /** The options are the call's object, so ranks that differ in them are told so. */
  private <T> T open(String method, Path file, Use<T> use) throws IOException {
    try (CollectiveCall call =
        group.begin(
            "InputFiles." + method,
            "options",
            Stream.of(
                    options.format,
                    options.elements,
                    options.adjacency,
                    options.arrays.tags(),
                    options.arrays.weights())
                .toList()
                .toString())) {
      group.agree(() -> requireNonNull(file, "file"));
      try (OpenFile opened = new OpenFile(group, file, options.grain)) {
        return use.of(opened);
      }
    } catch (MalformedFileException fault) {
      throw new FileFormatException(fault);
    }
  }
}
