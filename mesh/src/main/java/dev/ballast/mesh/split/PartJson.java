package dev.ballast.mesh.split;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.ballast.mesh.overlap.Piece;
import dev.ballast.mesh.table.Marks;
import dev.ballast.mesh.table.ReferenceCell;
import dev.ballast.mesh.table.TagNames;
import it.unimi.dsi.fastutil.ints.Int2ObjectAVLTreeMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectSortedMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;

/** A part's JSON file: its exchange lists, its tags with their names, and its periodic nodes. */
final class PartJson {
  private static final int VERSION = 1;

  private record Neighbour(
      IntArrayList sendCells,
      IntArrayList receiveCells,
      IntArrayList sendNodes,
      IntArrayList receiveNodes) {
    Neighbour() {
      this(new IntArrayList(), new IntArrayList(), new IntArrayList(), new IntArrayList());
    }
  }

  private final Piece piece;
  private final Int2ObjectSortedMap<Neighbour> neighbours = new Int2ObjectAVLTreeMap<>();

  PartJson(Piece piece, int local, SendLists cells, SendLists nodes) {
    this.piece = piece;
    cells.forEach(local, piece.cells(), (other, cell) -> neighbour(other).sendCells.add(cell));
    nodes.forEach(local, piece.nodes(), (other, node) -> neighbour(other).sendNodes.add(node));
    for (int cell = piece.cells().owned(); cell < piece.cells().size(); cell++) {
      neighbour(piece.cells().owners()[cell]).receiveCells.add(cell);
    }
    for (int node = piece.nodes().owned(); node < piece.nodes().size(); node++) {
      neighbour(piece.nodes().owners()[node]).receiveNodes.add(node);
    }
  }

  private Neighbour neighbour(int other) {
    return neighbours.computeIfAbsent(other, (int any) -> new Neighbour());
  }

  void writeTo(OutputStream out) throws IOException {
    try (JsonGenerator json = new JsonFactory().createGenerator(out)) {
      json.writeStartObject();
      json.writeNumberField("version", VERSION);
      json.writeNumberField("part", piece.number());
      writeNeighbours(json);
      writeFaces(json);
      writeNames(json);
      writeFurtherCellTags(json);
      writeNodeTags(json);
      writePeriodicNodes(json);
      json.writeEndObject();
      json.writeRaw('\n');
    }
  }

  private void writeNeighbours(JsonGenerator json) throws IOException {
    json.writeArrayFieldStart("neighbours");
    for (Int2ObjectMap.Entry<Neighbour> entry : neighbours.int2ObjectEntrySet()) {
      json.writeStartObject();
      json.writeNumberField("part", entry.getIntKey());
      writeList(json, "sendCells", entry.getValue().sendCells);
      writeList(json, "receiveCells", entry.getValue().receiveCells);
      writeList(json, "sendNodes", entry.getValue().sendNodes);
      writeList(json, "receiveNodes", entry.getValue().receiveNodes);
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private static void writeList(JsonGenerator json, String name, IntArrayList values)
      throws IOException {
    json.writeFieldName(name);
    json.writeArray(values.elements(), 0, values.size());
  }

  private void writeFaces(JsonGenerator json) throws IOException {
    Marks marks = piece.mesh().elements().marks();
    json.writeArrayFieldStart("faces");
    for (int cell = 0; cell < piece.cells().size(); cell++) {
      for (int mark = marks.start(cell); mark < marks.end(cell); mark++) {
        if (marks.kind(mark) == Marks.SIDE_TAG) {
          json.writeStartObject();
          json.writeNumberField("cell", cell);
          json.writeNumberField("side", marks.place(mark));
          json.writeNumberField("tag", TagNames.number(marks.value(mark)));
          json.writeEndObject();
        }
      }
    }
    json.writeEndArray();
  }

  private void writeNames(JsonGenerator json) throws IOException {
    json.writeArrayFieldStart("names");
    for (Map.Entry<Long, String> tag : piece.mesh().tags().byKey().entrySet()) {
      if (!tag.getValue().isEmpty()) {
        json.writeStartObject();
        json.writeNumberField("dimension", TagNames.dimension(tag.getKey()));
        json.writeNumberField("tag", TagNames.number(tag.getKey()));
        json.writeStringField("name", tag.getValue());
        json.writeEndObject();
      }
    }
    json.writeEndArray();
  }

  /** The VTU file has each cell's first tag. */
  private void writeFurtherCellTags(JsonGenerator json) throws IOException {
    Marks marks = piece.mesh().elements().marks();
    json.writeArrayFieldStart("cellTags");
    for (int cell = 0; cell < piece.cells().size(); cell++) {
      for (int mark = marks.start(cell) + 1; mark < marks.end(cell); mark++) {
        if (marks.kind(mark) == Marks.ELEMENT_TAG) {
          json.writeStartObject();
          json.writeNumberField("cell", cell);
          json.writeNumberField("tag", TagNames.number(marks.value(mark)));
          json.writeEndObject();
        }
      }
    }
    json.writeEndArray();
  }

  /** A node can lie on a tagged face that only another part has, so the faces do not tell this. */
  private void writeNodeTags(JsonGenerator json) throws IOException {
    int cellDimension =
        piece.mesh().elements().shapesPresent().stream()
            .mapToInt(ReferenceCell::dimension)
            .max()
            .orElse(0);
    Marks marks = piece.nodeTags();
    json.writeArrayFieldStart("nodeTags");
    for (int node = 0; node < piece.nodes().size(); node++) {
      for (int mark = marks.start(node); mark < marks.end(node); mark++) {
        if (TagNames.dimension(marks.value(mark)) < cellDimension) {
          json.writeStartObject();
          json.writeNumberField("node", node);
          json.writeNumberField("dimension", TagNames.dimension(marks.value(mark)));
          json.writeNumberField("tag", TagNames.number(marks.value(mark)));
          json.writeEndObject();
        }
      }
    }
    json.writeEndArray();
  }

  private void writePeriodicNodes(JsonGenerator json) throws IOException {
    json.writeArrayFieldStart("periodic");
    for (int node = 0; node < piece.nodes().size(); node++) {
      if (piece.nodeClasses()[node] != piece.nodes().ids()[node]) {
        json.writeStartObject();
        json.writeNumberField("node", node);
        json.writeNumberField("master", piece.nodeClasses()[node]);
        json.writeEndObject();
      }
    }
    json.writeEndArray();
  }
}
