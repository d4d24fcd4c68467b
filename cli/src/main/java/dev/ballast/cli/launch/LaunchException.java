package dev.ballast.cli.launch;

import picocli.CommandLine.ExitCode;

/** Says in one line why ranks cannot be started as asked. */
public final class LaunchException extends Exception {
  private static final long serialVersionUID = 1;

  private final int status;

  private LaunchException(int status, String message) {
    super(message);
    this.status = status;
  }

  static LaunchException badCall(String message) {
    return new LaunchException(ExitCode.USAGE, message);
  }

  public static LaunchException notInstalled(String message) {
    return new LaunchException(ExitCode.SOFTWARE, message);
  }

  /** Returns the process's exit status. */
  public int status() {
    return status;
  }
}
