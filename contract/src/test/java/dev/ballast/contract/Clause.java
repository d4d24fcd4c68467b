package dev.ballast.contract;

import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * One check of the contract: a public static method of a contract class, which takes a communicator
 * of any size and leaves it usable. Clauses need no test framework, so any transport can run them.
 */
record Clause(Method method) implements Ranks.Body {
  static List<Clause> all() {
    return Stream.of(
            CommunicatorContract.class,
            PlanContract.class,
            PlanErrorContract.class,
            ScheduleContract.class,
            HaloContract.class,
            WindowContract.class,
            DirectoryContract.class,
            GhostContract.class,
            MismatchContract.class,
            TimerContract.class,
            BalanceContract.class)
        .flatMap(contract -> Arrays.stream(contract.getDeclaredMethods()))
        .filter(method -> Modifier.isPublic(method.getModifiers()))
        .map(Clause::new)
        .sorted(Comparator.comparing(Clause::toString))
        .toList();
  }

  @Override
  public void run(Communicator comm) throws Exception {
    try {
      method.invoke(null, comm);
    } catch (InvocationTargetException e) {
      throw new AssertionError(this + " on " + comm + ": " + e.getCause(), e.getCause());
    }
  }

  @Override
  public String toString() {
    return method.getDeclaringClass().getSimpleName() + "." + method.getName();
  }
}
