package dev.ballast.timers;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;

/**
 * A timer's call, for JDK Flight Recorder. Each timer reuses one. Loading an event class is slow,
 * so this one stays untouched until the recorder has been started.
 */
@Name("dev.ballast.Timer")
@Label("Timer")
@Description("One call of a named timer")
@Category("Ballast")
@StackTrace(false)
final class TimerEvent extends Event {
  @Label("Name")
  String name = "";

  @Label("Rank")
  int rank;

  /** Begins a call, and tells whether any recording wants it. */
  boolean open() {
    begin();
    return isEnabled();
  }

  void close(String timerName, int timerRank) {
    end();
    name = timerName;
    rank = timerRank;
    commit();
  }
}
