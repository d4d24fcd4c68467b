package dev.ballast.transport.threads;

import java.util.ArrayList;
import java.util.List;

/** One rank's long transfers that its peers have matched, and that it may now help to copy. */
final class Announcements {
  private final List<SharedTransfer> matched = new ArrayList<>();
  private volatile boolean any;

  synchronized void add(SharedTransfer transfer) {
    matched.add(transfer);
    any = true;
  }

  void takeInto(List<SharedTransfer> taken) {
    if (!any) {
      return;
    }
    synchronized (this) {
      for (int i = 0; i < matched.size(); i++) {
        taken.add(matched.get(i));
      }
      matched.clear();
      any = false;
    }
  }
}
