package dev.reprise;

/** A failure of the engine's. The message names the file, if there is one, and the cause. */
public final class RepriseException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The C API's results. */
  public enum Code {
    INVALID_ARGUMENT(1),
    /** The call is out of place, and changed nothing. */
    WRONG_STATE(2),
    NOT_FOUND(3),
    /** A file is empty, truncated, damaged or of another type. */
    BAD_DATA(4),
    UNSUPPORTED(5),
    TOO_LARGE(6),
    /** A queue, a disk or the memory has no room. */
    FULL(7),
    IO(8),
    /** The GPU failed. */
    DEVICE(9),
    CANCELLED(10),
    DENIED(11);

    static final int OK = 0;

    final int result;

    Code(int result) {
      this.result = result;
    }

    private static Code of(int result) {
      for (Code code : values()) {
        if (code.result == result) return code;
      }
      throw new IllegalStateException(
          "the native library is newer than this SDK: result " + result);
    }
  }

  private final Code code;

  RepriseException(Code code, String message) {
    super(message);
    this.code = code;
  }

  /** Native code calls this one too. */
  RepriseException(int result, String message) {
    this(Code.of(result), message);
  }

  public Code getCode() {
    return code;
  }
}
