package dev.ballast.loadbalance.edgecut.twoway;

/** A first-in, first-out queue of vertices, which holds each at most once. */
final class IntRing {
  private final int[] ring;
  private final boolean[] held;
  private int head;
  private int tail;

  IntRing(int vertices) {
    ring = new int[vertices + 1];
    held = new boolean[vertices];
  }

  boolean isEmpty() {
    return head == tail;
  }

  void add(int vertex) {
    if (!held[vertex]) {
      held[vertex] = true;
      ring[tail] = vertex;
      tail = after(tail);
    }
  }

  int first() {
    return ring[head];
  }

  int removeFirst() {
    int vertex = ring[head];
    held[vertex] = false;
    head = after(head);
    return vertex;
  }

  private int after(int place) {
    return place == held.length ? 0 : place + 1;
  }
}
