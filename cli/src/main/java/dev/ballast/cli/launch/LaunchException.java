package dev.ballast.cli.launch;

/** Says in one line why ranks cannot be started as asked. */
public final class LaunchException extends Exception {
  private static final long serialVersionUID = 1;

  public LaunchException(String message) {
    super(message);
  }
}
