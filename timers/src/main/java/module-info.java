/** Named timers, and reports of them across ranks. */
module dev.ballast.timers {
  requires static transitive org.jspecify;
  requires transitive dev.ballast.transport;
  requires com.fasterxml.jackson.core;
  requires java.management;

  exports dev.ballast.timers;
}
