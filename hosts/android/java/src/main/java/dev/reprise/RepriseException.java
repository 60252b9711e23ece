package dev.reprise;

/** A failure of the engine's. The message names the file, if there is one, and the cause. */
public final class RepriseException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The C API's results, in their order. */
  public enum Code {
    INVALID_ARGUMENT,
    /** The call is out of place, and changed nothing. */
    WRONG_STATE,
    NOT_FOUND,
    /** A file is empty, truncated, damaged or of another type. */
    BAD_DATA,
    UNSUPPORTED,
    TOO_LARGE,
    /** A queue, a disk or the memory has no room. */
    FULL,
    IO,
    /** The GPU failed. */
    DEVICE,
    CANCELLED,
    DENIED;

    int result() {
      return ordinal() + 1;
    }
  }

  private final Code code;

  RepriseException(Code code, String message) {
    super(message);
    this.code = code;
  }

  RepriseException(int result, String message) {
    this(Code.values()[result - 1], message);
  }

  public Code getCode() {
    return code;
  }
}
