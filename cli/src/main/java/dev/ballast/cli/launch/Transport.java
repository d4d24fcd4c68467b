package dev.ballast.cli.launch;

import java.util.Locale;

/** The values of {@code --transport}. */
public enum Transport {
  THREADS,
  MPJ,
  MPJ_CLUSTER,
  MPI;

  public boolean isMpj() {
    return this == MPJ || this == MPJ_CLUSTER;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
