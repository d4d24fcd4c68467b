package dev.ballast.cli;

import dev.ballast.cli.input.Input;
import dev.ballast.cli.input.Share;
import dev.ballast.cli.io.JobException;
import dev.ballast.loadbalance.Partition;
import java.nio.file.Path;
import java.util.List;

/**
 * What a job makes of its partition. Each method is collective, and bad input throws on every rank.
 */
interface Product {
  /** Returns the file or the folder that it writes. */
  Path path();

  /** Refuses outputs that cannot be written, before the wait for a large input. */
  void checkOutputs(Job job, List<Path> otherOutputs, List<Path> inputs) throws JobException;

  /** Refuses an input that it cannot be made of. */
  default void checkInput(Job job, Input input) throws JobException {}

  void write(Job job, Share share, Partition partition) throws JobException;
}
