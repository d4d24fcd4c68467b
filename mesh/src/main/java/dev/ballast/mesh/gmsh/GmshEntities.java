package dev.ballast.mesh.gmsh;

import dev.ballast.mesh.input.TextScanner;
import dev.ballast.mesh.listing.ElementSpool;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.io.IOException;

/** The parts of the geometry in format 4.1: the physical groups of each, and which hold ghosts. */
final class GmshEntities {
  private static final int[] NO_GROUPS = {};

  private final TextScanner text;
  private final GmshFields fields;
  private final Long2ObjectMap<int[]> groups = new Long2ObjectOpenHashMap<>();
  private final IntSet ghosts = new IntOpenHashSet();
  private int dimension;

  GmshEntities(TextScanner text, GmshFields fields) {
    this.text = text;
    this.fields = fields;
  }

  int[] groupsOf(GmshLayout.Entity entity) {
    return groups.getOrDefault(key(entity.dimension(), entity.tag()), NO_GROUPS);
  }

  boolean holdsGhosts(GmshLayout.Entity entity) {
    return entity.dimension() >= dimension && ghosts.contains(entity.tag());
  }

  /** Reads {@code $Entities}. */
  void read() throws IOException {
    fields.startData();
    readLists(/* partitioned= */ false);
  }

  /** Reads {@code $PartitionedEntities}. */
  void readPartitioned() throws IOException {
    fields.startData();
    fields.readCountRecord("the number of partitions");
    for (long left = fields.readCountRecord("the number of ghost entities"); left > 0; left--) {
      fields.startRecordInSection();
      ghosts.add(fields.nextInteger("a ghost entity's tag"));
      fields.nextInteger("a partition");
      fields.endRecord();
    }
    readLists(/* partitioned= */ true);
  }

  private void readLists(boolean partitioned) throws IOException {
    long[] counts = new long[4];
    fields.startRecordInSection();
    for (int of = 0; of < counts.length; of++) {
      counts[of] = fields.nextSize("a number of entities");
    }
    fields.endRecord();
    for (int of = 0; of < counts.length; of++) {
      for (long left = counts[of]; left > 0; left--) {
        readEntity(of, partitioned);
        dimension = partitioned ? of : dimension;
      }
    }
  }

  private void readEntity(int of, boolean partitioned) throws IOException {
    fields.startRecordInSection();
    int tag = fields.nextInteger("an entity's tag");
    // The border between two partitions repeats the groups of the entity that it cuts through.
    boolean border = false;
    if (partitioned) {
      border = fields.nextInteger("a parent's dimension") != of;
      fields.nextInteger("a parent's tag");
      readIntegers("partitions");
    }
    for (int bound = 0; bound < (of == 0 ? 3 : 6); bound++) {
      fields.skipReal("a bounding coordinate");
    }
    int[] physical = readIntegers("physical tags");
    if (physical.length > ElementSpool.MOST) {
      throw text.error("an entity has more physical groups than the limit of " + ElementSpool.MOST);
    }
    groups.put(key(of, tag), border ? NO_GROUPS : physical);
    if (of > 0) {
      readIntegers("bounding entities");
    }
    fields.endRecord();
  }

  private int[] readIntegers(String what) throws IOException {
    IntArrayList values = new IntArrayList();
    for (long left = fields.nextSize("the number of " + what); left > 0; left--) {
      values.add(fields.nextInteger("one of the " + what));
    }
    return values.toIntArray();
  }

  private static long key(int dimension, int tag) {
    return (long) tag << 2 | dimension;
  }
}
