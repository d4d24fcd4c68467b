package dev.ballast.mesh.vtk;

import static java.util.stream.Collectors.joining;

import dev.ballast.mesh.input.Limits;
import dev.ballast.mesh.input.NumberSink;
import dev.ballast.mesh.input.Reading;
import dev.ballast.mesh.input.Spool;
import dev.ballast.mesh.input.TextScanner;
import dev.ballast.mesh.listing.ElementSpool;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The arrays of a VTK grid, piece after piece, on their way to the ranks. Points and cells count
 * through all pieces. A fault is an {@link IllegalArgumentException}, to which the reader adds the
 * place.
 */
final class VtkContents {
  /** What Ballast calls the ids that it writes. */
  private static final String OWN_IDS = "globalId";

  private static final Set<String> USUAL_TAGS =
      Set.of("tag", "material", "attribute", "gmsh:physical", "CellEntityIds", "MaterialIDs");
  private static final Set<String> ZERO_IS_NONE = Set.of("tag", "gmsh:physical", "CellEntityIds");
  private static final Set<String> POINT_IDS =
      Set.of(OWN_IDS, "GlobalIds", "GlobalNodeId", "GlobalNodeIds", "GlobalPointIds");
  private static final int DUPLICATE_CELL = 1;

  /** A message names no more arrays than this. */
  private static final int MOST_NAMED = 20;

  /** Where an array goes, and how many values it may have. */
  record Target(long least, long most, NumberSink sink) {
    static Target exactly(long count, NumberSink sink) {
      return new Target(count, count, sink);
    }

    void requireFit(long count, String array) {
      if (count < least || count > most) {
        throw new IllegalArgumentException(
            "the array %s has %d values, but should have %s"
                .formatted(
                    TextScanner.quote(array),
                    count,
                    count < least ? least : least == most ? most : "at most " + most));
      }
    }
  }

  final Reading reading;
  final Spool coordinates;
  final Spool pointIds;
  final Spool sizes;
  final Spool connectivity;
  final Spool types;
  final Spool cellIds;
  final Spool tags;
  final List<Spool> weights;

  /** The number of each cell that is another piece's. */
  final Spool ghosts;

  private final CellArrays wanted;
  private final Set<String> leftOut = new LinkedHashSet<>();

  /** Cell arrays of vectors or text. */
  private final Set<String> unfit = new LinkedHashSet<>();

  private final Set<String> found = new LinkedHashSet<>();

  /** The wanted names that arrays of the points have. */
  private final Set<String> foundOnPoints = new HashSet<>();

  private @Nullable String tagArray;
  private @Nullable String pointIdArray;
  private long points;
  private long cells;

  // Known to rank 0.
  long piecesWithPoints;
  boolean tagsAreWhole = true;
  boolean isIndex;
  boolean hasJsonBeside;
  private boolean hasParts;
  private boolean onlyVertices = true;
  private long cellsWithoutTag;

  VtkContents(Reading reading, CellArrays wanted) {
    this.reading = reading;
    this.wanted = wanted;
    tagArray = wanted.tags();
    coordinates = reading.newSpool();
    pointIds = reading.newSpool();
    sizes = reading.newSpool();
    connectivity = reading.newSpool();
    types = reading.newSpool();
    cellIds = reading.newSpool();
    tags = reading.newSpool();
    ghosts = reading.newSpool();
    weights = wanted.weights().stream().map(name -> reading.newSpool()).toList();
  }

  /**
   * Tells whether points with one id are surely one node. Other programs' ids may not have survived
   * a filter, so they serve only to join pieces.
   */
  boolean trustsPointIds() {
    return pointIds.size() == points && (piecesWithPoints > 1 || OWN_IDS.equals(pointIdArray));
  }

  /**
   * Tells whether these are pieces that Ballast has written, whose cells have their places as ids.
   */
  boolean areOwnPieces() {
    return isIndex && hasParts && cellIds.size() == cells;
  }

  /** Tells whether the cells only list all the points, as VTK's clouds do in one poly-vertex. */
  boolean isCloud() {
    return onlyVertices && cells < points && connectivity.size() == points && weights.isEmpty();
  }

  /** Checks what only the whole file shows. */
  void finish() {
    if (points == 0) {
      throw new IllegalArgumentException("the file has no points");
    }
    for (String name :
        Stream.concat(Stream.ofNullable(wanted.tags()), wanted.weights().stream()).toList()) {
      if (!found.contains(name)) {
        throw new IllegalArgumentException(absence(name));
      }
    }
    for (Spool optional : Stream.concat(Stream.of(tags), weights.stream()).toList()) {
      requireAt(optional, optional.size() == 0 ? 0 : cells, "a cell array");
    }
    if (!tagsAreWhole) {
      reading.warn(
          "left out the cell array "
              + TextScanner.quote(String.valueOf(tagArray))
              + ", whose values are not all tags");
    }
    if (tagsAreWhole && cellsWithoutTag > 0 && !ZERO_IS_NONE.contains(tagArray)) {
      reading.warn(
          cellsWithoutTag
              + " cells have 0 or less in "
              + TextScanner.quote(String.valueOf(tagArray))
              + ", and so no tag; tags count from 1");
    }
    if (hasJsonBeside) {
      reading.warn(
          "left out what the split's JSON files hold: periodic pairs, the names of tags, and all tags but each cell's least");
    }
    if (!leftOut.isEmpty() || !unfit.isEmpty()) {
      leftOut.addAll(unfit);
      reading.warn(
          "left out the cell data "
              + quoted(leftOut)
              + "; to use an array of one number a cell, name it as the tags or as weights (--tag-array, --weight-array)");
    }
  }

  private String absence(String name) {
    Set<String> usable = new LinkedHashSet<>(found);
    usable.addAll(leftOut);
    return (unfit.contains(name)
            ? "the cell array " + TextScanner.quote(name) + " must hold one number for each cell"
            : "there is no cell array "
                + TextScanner.quote(name)
                + (foundOnPoints.contains(name) ? ", only point data of that name" : ""))
        + (usable.isEmpty() ? "; no cell array can be used" : "; there are " + quoted(usable));
  }

  private static String quoted(Set<String> names) {
    return names.stream().map(TextScanner::quote).collect(joining(", "));
  }

  private static void requireAt(Spool spool, long size, String array) {
    if (spool.size() != size) {
      throw new IllegalArgumentException(array + " is missing from a piece, or given twice");
    }
  }

  /**
   * One piece of the grid. Its points are counted first, and its cells before any of their arrays.
   */
  final class Piece {
    private final long firstPoint = points;
    private final long firstCell = cells;
    private long pointCount;
    private long cellCount;
    private long listedNodes;
    private long promisedNodes;

    void countPoints(long count) {
      requireWithin(points + count, count, "points");
      pointCount += count;
      points += count;
      piecesWithPoints += count > 0 ? 1 : 0;
    }

    void countCells(long count) {
      requireWithin(cells + count, count, "cells");
      cellCount += count;
      cells += count;
    }

    private void requireWithin(long total, long count, String things) {
      // The total may have overflowed.
      Limits.requireWithin(Math.max(count, total), reading.limit(Limits.MAX_OBJECTS), things);
    }

    Target coordinates() {
      requireAt(coordinates, 3 * firstPoint, "the points");
      return Target.exactly(3 * pointCount, NumberSink.ofReals(coordinates::addDouble));
    }

    Target connectivity() {
      return new Target(
          0,
          cellCount * ElementSpool.MOST + pointCount,
          NumberSink.ofWholes("cells' points", this::addNode));
    }

    void addNode(long point) {
      if (point < 0 || point >= pointCount) {
        throw new IllegalArgumentException(
            "a cell has the point %d, but there are %d, which count from 0"
                .formatted(point, pointCount));
      }
      connectivity.add(firstPoint + point);
      listedNodes++;
    }

    /** Takes where each cell ends, counted from the first of these cells. */
    NumberSink offsets() {
      long first = promisedNodes;
      return NumberSink.ofWholes("offsets", end -> addSize(first + end - promisedNodes));
    }

    void addSize(long size) {
      if (size < 0 || size > Math.max(ElementSpool.MOST, pointCount)) {
        throw new IllegalArgumentException(
            "a cell has %d points, but may have from 0 to %d"
                .formatted(size, Math.max(ElementSpool.MOST, pointCount)));
      }
      sizes.add(size);
      promisedNodes += size;
    }

    Target ofCells(NumberSink sink) {
      return Target.exactly(cellCount, sink);
    }

    NumberSink types() {
      return NumberSink.ofWholes(
          "cell types",
          type -> {
            onlyVertices &= type == CellKind.VERTEX || type == CellKind.POLY_VERTEX;
            types.add(type == (int) type ? type : -1);
          });
    }

    /** Returns null for an array that is not wanted. */
    @Nullable Target pointArray(String name, long components) {
      if (name.equals(wanted.tags()) || wanted.weights().contains(name)) {
        foundOnPoints.add(name);
      }
      if (components != 1
          || !POINT_IDS.contains(name)
          || (pointIdArray != null && !pointIdArray.equals(name))
          || pointIds.size() != firstPoint) {
        return null;
      }
      pointIdArray = name;
      return Target.exactly(pointCount, NumberSink.ofWholes("points' ids", pointIds::add));
    }

    /** Returns null for an array that is not wanted. One of text or bits has 0 components. */
    @Nullable Target cellArray(String name, long components) {
      tagArray = tagArray == null && components == 1 && USUAL_TAGS.contains(name) ? name : tagArray;
      hasParts |= name.equals("part");
      boolean ofTags = name.equals(tagArray);
      List<Spool> ofWeights =
          IntStream.range(0, weights.size())
              .filter(kind -> wanted.weights().get(kind).equals(name))
              .mapToObj(weights::get)
              .toList();
      if (components == 1 && (ofTags || !ofWeights.isEmpty())) {
        found.add(name);
        Stream.concat(ofTags ? Stream.of(tags) : Stream.empty(), ofWeights.stream())
            .forEach(
                spool -> requireAt(spool, firstCell, "the cell array " + TextScanner.quote(name)));
        return ofCells(NumberSink.ofReals(value -> addValue(name, value, ofTags, ofWeights)));
      }
      if (components == 1 && (name.equals("vtkGhostType") || name.equals("vtkGhostLevels"))) {
        long ghostBits = name.equals("vtkGhostType") ? DUPLICATE_CELL : -1;
        long[] next = {firstCell};
        return ofCells(
            NumberSink.ofWholes(
                "ghost types",
                type -> {
                  if ((type & ghostBits) != 0) {
                    ghosts.add(next[0]);
                  }
                  next[0]++;
                }));
      }

      if (components == 1 && name.equals(OWN_IDS) && isIndex) {
        return cellIds.size() == firstCell
            ? ofCells(NumberSink.ofWholes("cells' ids", cellIds::add))
            : null;
      }
      if (!name.equals("part")
          && !name.equals(OWN_IDS)
          && leftOut.size() + unfit.size() < MOST_NAMED) {
        (components == 1 ? leftOut : unfit).add(name);
      }
      return null;
    }

    private void addValue(String name, double value, boolean ofTags, List<Spool> ofWeights) {
      if (ofTags) {
        tagsAreWhole &= value == (int) value;
        if (!tagsAreWhole && wanted.tags() != null) {
          throw new IllegalArgumentException(
              "the tags in %s must be whole numbers below 2^31, unlike %s"
                  .formatted(TextScanner.quote(name), value));
        }
        cellsWithoutTag += value < 1 ? 1 : 0;
        tags.add((int) value);
      }
      for (int kind = 0; kind < ofWeights.size(); kind++) {
        if (!(value >= 0) || Double.isInfinite(value)) {
          throw new IllegalArgumentException(
              "the weights in %s must be finite and not negative, unlike %s"
                  .formatted(TextScanner.quote(name), value));
        }
        ofWeights.get(kind).addDouble(value);
      }
    }

    /** Once all its arrays have been read, and none of a later piece. */
    void finish() {
      requireAt(coordinates, 3 * (firstPoint + pointCount), "the array of points");
      requireAt(sizes, firstCell + cellCount, "the array of offsets");
      requireAt(types, firstCell + cellCount, "the array of cell types");
      if (listedNodes != promisedNodes) {
        throw new IllegalArgumentException(
            "the offsets promise %d of the cells' points, but %d are listed"
                .formatted(promisedNodes, listedNodes));
      }
    }
  }
}
