package dev.ballast.cli;

import picocli.CommandLine.ExitCode;

/** A failure that the user can mend, and so gets one line rather than a stack trace. */
final class JobException extends Exception {
  private static final long serialVersionUID = 1;

  private final int status;

  JobException(int status, String message) {
    super(message);
    this.status = status;
  }

  static JobException badInput(String message) {
    return new JobException(ExitCode.USAGE, message);
  }

  /** Returns the process's exit status. */
  int status() {
    return status;
  }
}
