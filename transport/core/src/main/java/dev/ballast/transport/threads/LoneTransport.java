package dev.ballast.transport.threads;

import dev.ballast.transport.CommunicationException;
import dev.ballast.transport.Internal;
import dev.ballast.transport.engine.Group;
import dev.ballast.transport.engine.MatchTable;
import dev.ballast.transport.engine.Transfer;
import dev.ballast.transport.engine.Transport;
import dev.ballast.transport.memory.Copier;

/**
 * A job of one rank on the caller's own thread, so that a local method can be written on collective
 * ones.
 */
@Internal
public final class LoneTransport implements Transport {
  private final MatchTable waiting = new MatchTable();
  private final Copier copier = new Copier();

  private LoneTransport() {}

  /** Returns the group of a new such job. It needs no closing. */
  public static Group group() {
    return Group.world(new LoneTransport());
  }

  @Override
  public int rank() {
    return 0;
  }

  @Override
  public int size() {
    return 1;
  }

  @Override
  public Transfer newTransfer() {
    return new Transfer();
  }

  @Override
  public void post(Transfer transfer) {
    Transfer partner = waiting.removePartner(transfer);
    if (partner == null) {
      waiting.add(transfer);
      return;
    }
    Transfer send = transfer.sending() ? transfer : partner;
    Transfer receive = transfer.sending() ? partner : transfer;
    String problem = receive.disagreementWith(send);
    if (problem == null) {
      copier.copy(send.data(), receive.data());
    }
    send.complete(problem);
    receive.complete(problem);
  }

  @Override
  public boolean progress() {
    return false;
  }

  @Override
  public void idle(Transfer awaited, int attempts) {
    throw new CommunicationException(awaited.describeWait() + ", but is alone", null);
  }

  @Override
  public void requestAbort(String why) {}

  @Override
  public void requireRunning() {}
}
