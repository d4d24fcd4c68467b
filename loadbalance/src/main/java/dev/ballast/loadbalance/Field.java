package dev.ballast.loadbalance;

import dev.ballast.loadbalance.migration.Cargo;

/**
 * The receipt for data added to {@link Fields}, which claims it from the {@link Arrivals}.
 *
 * @param <T> the array or list that holds the data
 */
public final class Field<T> {
  private final Cargo<T> cargo;

  Field(Cargo<T> cargo) {
    this.cargo = cargo;
  }

  Cargo<T> cargo() {
    return cargo;
  }

  @Override
  public String toString() {
    return cargo.describe();
  }
}
