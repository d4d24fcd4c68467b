package dev.ballast.mesh.checkpoint;

import dev.ballast.mesh.table.FieldData;
import dev.ballast.mesh.table.TagNames;
import it.unimi.dsi.fastutil.ints.IntIterator;
import it.unimi.dsi.fastutil.ints.IntIterators;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a checkpoint holds, and which files are its own.
 *
 * @param generation the number of the folder with the ranks' files
 * @param checksums that of each rank's file
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Manifest(
    int generation,
    int[] checksums,
    TagNames tags,
    boolean mixed,
    List<Field> fields,
    Map<String, Double> attributes) {
  record Field(String name, boolean onNodes, boolean lists, int width) {
    static Field of(FieldData data) {
      return new Field(data.name(), data.onNodes(), data.isLists(), data.width());
    }
  }

  void write(ArrayWriter out) throws IOException {
    out.write(generation, mixed ? 1 : 0, fields.size(), attributes.size());
    out.write(checksums);
    out.write(tags.toText());
    for (Field field : fields) {
      out.write(field.name);
      out.write(field.onNodes ? 1 : 0, field.lists ? 1 : 0, field.width);
    }
    for (Map.Entry<String, Double> attribute : attributes.entrySet()) {
      out.write(attribute.getKey());
      out.write(new double[] {attribute.getValue()});
    }
  }

  static Manifest read(ArrayReader in) throws IOException {
    IntIterator head = IntIterators.wrap(in.ints());
    Manifest manifest =
        new Manifest(
            head.nextInt(),
            in.ints(),
            TagNames.parse(in.text()),
            head.nextInt() != 0,
            new ArrayList<>(),
            new LinkedHashMap<>());
    for (int left = head.nextInt(); left > 0; left--) {
      String name = in.text();
      IntIterator kind = IntIterators.wrap(in.ints());
      manifest.fields.add(
          new Field(name, kind.nextInt() != 0, kind.nextInt() != 0, kind.nextInt()));
    }
    for (int left = head.nextInt(); left > 0; left--) {
      manifest.attributes.put(in.text(), in.doubles()[0]);
    }
    return manifest;
  }
}
