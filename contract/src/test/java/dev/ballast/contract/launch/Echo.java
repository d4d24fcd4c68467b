package dev.ballast.contract.launch;

import dev.ballast.transport.Ranks;
import java.util.List;

/** Prints what has reached the last rank. */
public final class Echo {
  private Echo() {}

  public static void main(String[] launcherArgs) {
    Ranks.launch(
        launcherArgs,
        (comm, args) -> {
          if (comm.rank() == comm.size() - 1) {
            System.out.println(
                comm.size() + " " + System.getProperty("echo") + " " + List.of(args));
          }
        });
  }
}
