package dev.ballast.transport.engine;

import dev.ballast.transport.memory.Copier;
import java.util.ArrayList;
import java.util.List;

/** One rank's end of the job: its transport, and the progress of all its exchanges. */
public final class Endpoint {
  private final Transport transport;
  private final Copier copier = new Copier();

  /** Exchanges with transfers still to post. The others need nothing but the transport. */
  private final List<Exchange> paced = new ArrayList<>();

  private long messagesSent;
  private long bytesSent;

  /** Wraps a rank's transport. */
  public Endpoint(Transport transport) {
    this.transport = transport;
  }

  public Transport transport() {
    return transport;
  }

  /** Returns the rank's copier. */
  public Copier copier() {
    return copier;
  }

  /** Returns how many messages this rank has posted, those of collectives included. */
  public long messagesSent() {
    return messagesSent;
  }

  /** Returns the payload of all {@link #messagesSent}. */
  public long bytesSent() {
    return bytesSent;
  }

  void post(Transfer transfer) {
    if (transfer.sending()) {
      messagesSent++;
      bytesSent += transfer.data().bytes();
    }
    transport.post(transfer);
  }

  void keepAdvancing(Exchange exchange) {
    paced.add(exchange);
  }

  /** Advances everything outstanding, and tells whether anything moved. */
  boolean progress() {
    boolean moved = transport.progress();
    for (int i = paced.size() - 1; i >= 0; i--) {
      Exchange exchange = paced.get(i);
      moved |= exchange.advance();
      if (exchange.allPosted()) {
        paced.remove(i);
      }
    }
    return moved;
  }
}
