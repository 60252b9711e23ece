package dev.reprise;

import java.io.File;
import java.util.Objects;

/** A call on a native view, as a value, so that it can be made again on another. */
@FunctionalInterface
interface ViewCall {
  int on(long engine, int view);

  static ViewCall openAsset(String path) {
    byte[] encoded = Utf8.encodeName(path);
    return (engine, view) -> Native.openAsset(engine, view, encoded);
  }

  static ViewCall openFile(File file) {
    byte[] encoded = Utf8.encodeName(file.getAbsolutePath());
    return (engine, view) -> Native.openFile(engine, view, encoded);
  }

  static ViewCall openBytes(byte[] bytes) {
    Objects.requireNonNull(bytes, "bytes");
    return (engine, view) -> Native.openBytes(engine, view, bytes);
  }
}
