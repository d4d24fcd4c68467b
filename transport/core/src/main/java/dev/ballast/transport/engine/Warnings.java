package dev.ballast.transport.engine;

import dev.ballast.transport.Internal;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.helpers.NOPLogger;

/** Where warnings go that the program has not asked for. */
@Internal
public final class Warnings {
  private Warnings() {}

  /** Logs a warning of the transports. */
  public static void log(String warning) {
    log("dev.ballast.transport", warning);
  }

  /** Logs a warning, or prints it if the program has no logger. */
  public static void log(String logger, String warning) {
    Logger log;
    synchronized (Warnings.class) { // While one rank starts SLF4J, the others would get a stand-in.
      log = LoggerFactory.getLogger(logger);
    }
    if (log instanceof NOPLogger) {
      System.err.println("ballast: " + warning);
    } else {
      log.warn(warning);
    }
  }
}
