package dev.ballast.loadbalance;

/** How much time the graph method spends on a small cut. Other methods ignore it. */
public enum Preset {
  /** A good cut, quickly. */
  DEFAULT,

  /** A smaller cut, in several times as long. */
  STRONG
}
