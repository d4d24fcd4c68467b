package dev.ballast.mesh.distributed;

import static java.util.Objects.requireNonNull;

import dev.ballast.mesh.table.FieldData;
import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.FixedWidth;
import dev.ballast.plan.columns.Lists;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Request;
import dev.ballast.transport.engine.CollectiveCall;
import dev.ballast.transport.engine.Group;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A mesh's fields, by name, and the cells and nodes that they lie on at present. */
final class FieldSet {
  /** Programs repeat a few updates. One that makes ever new ones must not keep them all. */
  private static final int MAX_KEPT_BUNDLES = 16;

  /** The arrays that every VTU file has of its own. */
  private static final Set<String> RESERVED_NAMES =
      Set.of("globalId", "part", "tag", "vtkGhostType");

  private final Group channel;
  private final Map<String, MeshField> byName = new LinkedHashMap<>();
  private final Map<List<MeshField>, Bundle> bundles = new HashMap<>();
  private Cells cells;
  private Nodes nodes;
  private int exchangesInFlight;

  FieldSet(Group group, Cells cells, Nodes nodes) {
    channel = group.duplicate("mesh fields");
    this.cells = cells;
    this.nodes = nodes;
  }

  /** Returns the same ranks, on channels that no schedule of the program's uses. */
  Communicator channel() {
    return channel;
  }

  List<MeshField> all() {
    return List.copyOf(byName.values());
  }

  Entities entitiesOf(MeshField field) {
    return own(field).onNodes ? nodes : cells;
  }

  /** Returns a field if it is one of these. */
  MeshField own(MeshField field) {
    if (!field.equals(byName.get(field.name()))) {
      throw new IllegalArgumentException(
          "the field " + field + " is of another mesh, or has been removed");
    }
    return field;
  }

  /** Returns the values that a field starts with, or nothing if it exists and is as described. */
  Optional<FieldData> valuesIfNew(String name, boolean onNodes, boolean lists, int width) {
    if (name.isBlank() || name.codePoints().anyMatch(FieldSet::isUnprintable)) {
      throw new IllegalArgumentException(
          "a field's name is " + CollectiveCall.quote(name) + ", but must be a line of text");
    }
    if (RESERVED_NAMES.contains(name)) {
      throw new IllegalArgumentException(
          "a field cannot be named "
              + CollectiveCall.quote(name)
              + ", which the output uses for itself");
    }
    if (width < 1) {
      throw new IllegalArgumentException("width is " + width + ", but must be 1 or more");
    }
    MeshField known = byName.get(name);
    if (known != null) {
      String asked = MeshField.describe(name, onNodes, lists, width);
      if (!known.toString().equals(asked)) {
        throw new IllegalArgumentException(
            "the mesh has a field " + known + ", so it cannot have " + asked);
      }
      return Optional.empty();
    }
    int count = (onNodes ? nodes : cells).count();
    return Optional.of(
        new FieldData(
            name,
            onNodes,
            lists
                ? Lists.empty(ArrayKind.DOUBLES, count, width)
                : new FixedWidth<>(
                    ArrayKind.DOUBLES, ArrayKind.DOUBLES.allocate((long) count * width), width)));
  }

  /** XML cannot hold these. */
  private static boolean isUnprintable(int character) {
    return Character.isISOControl(character)
        || Character.getType(character) == Character.SURROGATE
        || character == 0xFFFE
        || character == 0xFFFF;
  }

  MeshField get(String name) {
    return requireNonNull(byName.get(name));
  }

  /** Gives a field its values, and makes it if need be. */
  void put(FieldData data) {
    byName.computeIfAbsent(data.name(), name -> newField(data)).adopt(data.column());
  }

  private MeshField newField(FieldData data) {
    if (data.isLists()) {
      return new ListField(this, data.name(), data.onNodes(), data.width());
    }
    return data.onNodes()
        ? new NodeField(this, data.name(), data.width())
        : new CellField(this, data.name(), data.width());
  }

  void remove(MeshField field) {
    byName.remove(own(field).name());
    bundles.clear();
  }

  List<FieldData> data() {
    return byName.values().stream()
        .map(field -> new FieldData(field.name(), field.onNodes, field.column()))
        .toList();
  }

  /** Moves on to new cells and nodes, with every field's values for them. */
  void replace(Cells newCells, Nodes newNodes, List<FieldData> data) {
    cells = newCells;
    nodes = newNodes;
    bundles.clear();
    data.forEach(this::put);
  }

  Request postUpdateGhosts(List<MeshField> fields) {
    fields.forEach(this::own);
    boolean repeatable = true;
    for (MeshField field : fields) {
      if (field instanceof ListField lists) {
        lists.resizeGhosts();
        repeatable = false;
      }
    }
    Bundle bundle = bundles.get(fields);
    if (bundle == null || !bundle.isIdle()) {
      bundle = new Bundle(channel, fields);
      if (repeatable && bundles.size() < MAX_KEPT_BUNDLES) {
        bundles.put(fields, bundle);
      }
    }
    return track(bundle.post());
  }

  /** Counts an exchange as in flight until the program has seen it end. */
  Request track(Request exchange) {
    exchangesInFlight++;
    return new Request() {
      private boolean ended;

      @Override
      public boolean test() {
        if (!ended && exchange.test()) {
          await();
        }
        return ended;
      }

      @Override
      public void await() {
        exchange.await();
        exchangesInFlight -= ended ? 0 : 1;
        ended = true;
      }
    };
  }

  /** Guards whatever takes the owners' values to be all that there is. */
  void requireSettled() {
    if (exchangesInFlight > 0) {
      throw new IllegalStateException(
          "a posted exchange of a field has not ended; await its request first");
    }
    for (MeshField field : byName.values()) {
      if (field instanceof ListField lists) {
        lists.requireNoneInTransit();
      }
    }
  }
}
