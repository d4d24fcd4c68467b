package dev.ballast.examples.front;

import dev.ballast.examples.front.Step.Load;
import dev.ballast.examples.front.Step.Observer;
import dev.ballast.mesh.Mesh;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/** Runs the {@link MovingFront} with and without rebalancing, checks both, and reports. */
public final class Demo {
  /** The steps that the front takes to cross the channel. */
  public static final int STEPS = 30;

  /** Says, on every rank, that dye was lost, made or misplaced. */
  public static final class WrongAnswerException extends Exception {
    private static final long serialVersionUID = 1;

    WrongAnswerException(String message) {
      super(message);
    }
  }

  private Demo() {}

  /** Takes no arguments. */
  public static void main(String[] launcherArgs) {
    Ranks.launch(
        launcherArgs,
        (comm, args) ->
            run(
                comm,
                STEPS,
                new PrintWriter(System.out, true, StandardCharsets.UTF_8),
                step -> {}));
  }

  /**
   * Collective: runs the demonstration.
   *
   * @param output where rank 0 prints
   * @param observer sees the steps of the run that rebalances
   */
  public static void run(Communicator comm, int steps, PrintWriter output, Observer observer)
      throws IOException, WrongAnswerException {
    PrintWriter out = comm.rank() == 0 ? output : new PrintWriter(Writer.nullWriter());
    Mesh mesh = comm.rank() == 0 ? Channel.read() : Mesh.empty();
    print(out, "A front crosses a channel of %,d triangles.", mesh.elementCount());
    print(out, "Ranks: %d. Tolerance: %.2f.%n", comm.size(), MovingFront.TOLERANCE);
    warmUp(comm, mesh, steps / 3);
    print(out, "Step  Elements  Imbalance   After   Moved");
    try (MovingFront balanced = new MovingFront(comm, mesh, true);
        MovingFront fixed = new MovingFront(comm, mesh, false)) {
      long dye = balanced.totalDye();
      // Taking turns, the two runs share the machine's noise.
      for (int number = 1; number <= steps; number++) {
        double time = (double) number / steps;
        Step step = balanced.advance(time);
        print(out, step);
        observer.see(step);
        fixed.advance(time);
        check(number, dye, balanced, fixed);
      }
      print(out, "%n%s", balanced.timers().report().toTable());
      double with = balanced.seconds();
      double without = fixed.seconds();
      print(out, "Rebalanced:       %.2f s", with);
      print(out, "Never rebalanced: %.2f s, %.2f times as long", without, without / with);
      print(out, "Dye conserved:    %,d grains at every step of both", dye);
    }
  }

  /** Without this, the JVM's compiler would take a core from the run that has none to spare. */
  private static void warmUp(Communicator comm, Mesh mesh, int steps) {
    try (MovingFront front = new MovingFront(comm, mesh, true)) {
      for (int number = 1; number <= steps; number++) {
        front.advance((double) number / steps);
      }
    }
  }

  private static void check(int step, long dye, MovingFront balanced, MovingFront fixed)
      throws WrongAnswerException {
    for (long now : new long[] {balanced.totalDye(), fixed.totalDye()}) {
      if (now != dye) {
        throw new WrongAnswerException(
            "step " + step + " changed the total dye from " + dye + " to " + now + " grains");
      }
    }
    if (balanced.checksum() != fixed.checksum()) {
      throw new WrongAnswerException("after step " + step + ", the two runs' dye differs");
    }
  }

  private static void print(PrintWriter out, Step step) {
    Load load = step.load();
    print(
        out,
        "%4d  %,8d  %9.3f  %6.3f  %5.1f%%",
        step.number(),
        load.elements(),
        load.before(),
        load.after(),
        100 * load.moved());
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be one more dependency.
  private static void print(PrintWriter out, String format, Object... values) {
    out.println(String.format(Locale.ROOT, format, values));
    out.flush();
  }
}
