package dev.reprise;

/** Where a Lua package has failed, or has passed a limit. */
public final class ScriptError {
  /** One line, with the file, the line and the cause. */
  public final String message;

  /** Inside the package. Empty, and the line zero, if the cause lies in no script. */
  public final String file;

  public final int line;

  /** The calls that led there, one to a line. Empty for a syntax error. */
  public final String traceback;

  ScriptError(EngineEvents.Struct event) {
    message = event.message;
    file = event.file;
    line = event.line;
    traceback = event.traceback;
  }
}
