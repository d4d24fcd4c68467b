package dev.ballast.cli.io;

import picocli.CommandLine.ExitCode;

/** A failure that the user can mend, and so gets one line rather than a stack trace. */
public final class JobException extends Exception {
  private static final long serialVersionUID = 1;

  private final int status;

  public JobException(int status, String message) {
    super(message);
    this.status = status;
  }

  public static JobException badInput(String message) {
    return new JobException(ExitCode.USAGE, message);
  }

  /** Returns the process's exit status. */
  public int status() {
    return status;
  }
}
