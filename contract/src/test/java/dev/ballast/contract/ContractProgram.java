package dev.ballast.contract;

import dev.ballast.transport.Ranks;
import java.util.List;

/** Runs the contract on whichever transport started it. An argument keeps only matching clauses. */
public final class ContractProgram {
  private ContractProgram() {}

  public static void main(String[] launcherArgs) {
    Ranks.launch(
        launcherArgs,
        (comm, args) -> {
          List<Clause> clauses =
              Clause.all().stream()
                  .filter(clause -> args.length == 0 || clause.toString().contains(args[0]))
                  .toList();
          for (Clause clause : clauses) {
            clause.run(comm);
          }
          comm.barrier();
          if (comm.rank() == 0) {
            System.out.println(clauses.size() + " clauses hold on " + comm.size() + " ranks");
          }
        });
  }
}
