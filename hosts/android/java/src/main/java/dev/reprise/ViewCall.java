package dev.reprise;

/** A call on a native view, as a value, so that it can be made again on another. */
@FunctionalInterface
interface ViewCall {
  void on(long engine, int view);
}
