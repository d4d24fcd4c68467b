package dev.ballast.loadbalance.twoway;

import dev.ballast.transport.Internal;

/** A binary heap of vertices, greatest gain first, in which a vertex's gain may change. */
@Internal
public final class GainHeap {
  private final long[] gains;
  private final int[] heap;

  /** Counted from 1; 0 for a vertex that is not in the heap. */
  private final int[] positions;

  private int size;

  public GainHeap(long[] gains) {
    this.gains = gains;
    heap = new int[gains.length + 1];
    positions = new int[gains.length];
  }

  public boolean isEmpty() {
    return size == 0;
  }

  int top() {
    return heap[1];
  }

  /** Adds a vertex, or moves it to where its gain now belongs. */
  public void offer(int vertex) {
    int at = positions[vertex] == 0 ? ++size : positions[vertex];
    // Passing equals puts the newest first, which keeps a run of moves in one place.
    while (at > 1 && gains[heap[at >> 1]] <= gains[vertex]) {
      place(heap[at >> 1], at);
      at >>= 1;
    }
    sink(vertex, at);
  }

  public int pop() {
    int top = heap[1];
    int last = heap[size--];
    if (size > 0) {
      sink(last, 1);
    }
    positions[top] = 0;
    return top;
  }

  public void clear() {
    while (size > 0) {
      positions[heap[size--]] = 0;
    }
  }

  private void sink(int vertex, int at) {
    for (int child = 2 * at; child <= size; at = child, child *= 2) {
      if (child < size && gains[heap[child + 1]] > gains[heap[child]]) {
        child++;
      }
      if (gains[heap[child]] <= gains[vertex]) {
        break;
      }
      place(heap[child], at);
    }
    place(vertex, at);
  }

  private void place(int vertex, int at) {
    heap[at] = vertex;
    positions[vertex] = at;
  }
}
