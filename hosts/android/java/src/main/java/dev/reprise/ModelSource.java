package dev.reprise;

import dev.reprise.RepriseException.Code;
import java.io.File;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Where a model comes from. */
@FunctionalInterface
interface ModelSource {
  final class Struct extends CStruct<Struct> {
    private static final int FILE = 0;
    private static final int ASSET = 1;

    int kind;
    @Nullable String path;
    @Nullable String root;

    static Struct asset(String path) {
      Struct source = new Struct();
      source.kind = ASSET;
      source.path = Checks.name(path);
      return source;
    }
  }

  /** Returns the request that the load's events will name. */
  long open(long engine, int view);

  static ModelSource asset(String path) {
    Struct source = Struct.asset(path);
    return (engine, view) -> Native.reprise_open(engine, view, source);
  }

  static ModelSource file(File file, @Nullable File root) {
    Struct source = new Struct();
    source.kind = Struct.FILE;
    source.path = Checks.name(file.getAbsolutePath());
    source.root = root == null ? null : Checks.name(root.getAbsolutePath());
    return (engine, view) -> Native.reprise_open(engine, view, source);
  }

  static ModelSource bytes(byte[] bytes) {
    try {
      ByteBuffer copy = ByteBuffer.allocateDirect(bytes.length).put(bytes);
      return (engine, view) -> Native.open_bytes(engine, view, copy);
    } catch (OutOfMemoryError noRoom) {
      return (engine, view) -> {
        throw new RepriseException(Code.FULL, "model bytes: there is no room for a copy");
      };
    }
  }
}
