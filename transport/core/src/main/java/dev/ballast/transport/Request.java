package dev.ballast.transport;

/**
 * Communication that has been started. Its memory must be left alone until {@link #test} returns
 * true or {@link #await} returns. Both may be called again after that.
 */
public interface Request {
  /**
   * Advances all of this rank's exchanges without blocking, and tells whether this one is complete.
   *
   * @throws CommunicationException if it cannot complete
   */
  boolean test();

  /**
   * Advances all of this rank's exchanges until this one is complete.
   *
   * @throws CommunicationException if it cannot complete
   */
  void await();
}
