package dev.ballast.mesh.table;

import dev.ballast.plan.columns.Buckets;
import dev.ballast.transport.Internal;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntConsumer;

/** Turns tagged faces, edges and points, and periodic pairs, into {@link Marks} of the elements. */
@Internal
public final class Marking {
  private final ElementTable elements;
  private final Hosts hosts;
  private final Marks.Builder marks = new Marks.Builder();

  private Marking(MeshTable mesh, ElementTable markers, int[] paired) {
    elements = mesh.elements();
    hosts = new Hosts(elements, mesh.nodes().size(), markers, paired);
    for (int element = 0; element < elements.size(); element++) {
      marks.addAll(element, elements.marks(), element);
    }
  }

  /**
   * Returns the mesh with the marks added.
   *
   * @param markers on the mesh's nodes, with their tags as their own marks
   * @param paired the index of each node that has a periodic partner
   * @param homeless takes the row of each marker that lies on no element
   */
  public static MeshTable apply(
      MeshTable mesh, ElementTable markers, int[] paired, long[] partnerIds, IntConsumer homeless) {
    if (markers.size() == 0 && paired.length == 0) {
      return mesh;
    }
    Marking marking = new Marking(mesh, markers, paired);
    for (int marker = 0; marker < markers.size(); marker++) {
      IntArrayList found = marking.hosts.of(markers, marker);
      if (found.isEmpty()) {
        homeless.accept(marker);
      }
      for (int at = 0; at < found.size(); at++) {
        marking.addTags(found.getInt(at), markers, marker);
      }
    }
    for (int pair = 0; pair < paired.length; pair++) {
      marking.addPartner(paired[pair], partnerIds[pair]);
    }
    return mesh.with(mesh.elements().withMarks(marking.marks.build(mesh.size())));
  }

  private void addTags(int host, ElementTable markers, int marker) {
    int side = hosts.sideOf(host, markers, marker);
    Marks tags = markers.marks();
    for (int tag = tags.start(marker); tag < tags.end(marker); tag++) {
      if (side >= 0) {
        marks.add(host, Marks.SIDE_TAG, side, tags.value(tag));
      }
      for (int at = side < 0 ? 0 : markers.shape(marker).corners();
          at < markers.nodes().size(marker);
          at++) {
        addAtNode(host, markers.node(marker, at), Marks.NODE_TAG, tags.value(tag));
      }
    }
  }

  private void addPartner(int node, long partnerId) {
    Buckets byNode = hosts.byNode();
    for (int at = byNode.start(node); at < byNode.end(node); at++) {
      addAtNode(byNode.value(at), node, Marks.PARTNER, partnerId);
    }
  }

  private void addAtNode(int element, int node, int kind, long value) {
    int position = elements.positionOf(node, element, elements.nodes().size(element));
    if (position >= 0) {
      marks.add(element, kind, position, value);
    }
  }
}
