package dev.reprise;

import android.graphics.Bitmap;
import dev.reprise.RepriseException.Code;
import java.io.File;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Where a model, a texture or a sound comes from. */
@FunctionalInterface
interface ModelSource {
  final class Struct extends CStruct<Struct> {
    private static final int FILE = 0;
    private static final int ASSET = 1;
    private static final int BYTES = 2;
    private static final int PIXELS = 3;

    int kind;
    @Nullable String path;
    @Nullable String root;
    @Nullable ByteBuffer bytes; // Direct, and lent to the engine.
    int width;
    int height;
    @Nullable String package_id;
    @Nullable String state_key;
  }

  /** Throws if the source could not be made, so that the failure goes the way of any other. */
  Struct struct();

  default ModelSource withPackageId(String id) {
    Checks.name(id);
    return () -> {
      Struct source = struct().copy();
      source.package_id = id;
      return source;
    };
  }

  static ModelSource asset(String path) {
    Struct source = new Struct();
    source.kind = Struct.ASSET;
    source.path = Checks.name(path);
    return () -> source;
  }

  static ModelSource file(File file, @Nullable File root) {
    Struct source = new Struct();
    source.kind = Struct.FILE;
    source.path = Checks.name(file.getAbsolutePath());
    source.root = root == null ? null : Checks.name(root.getAbsolutePath());
    return () -> source;
  }

  static ModelSource direct(ByteBuffer bytes) {
    Struct source = new Struct();
    source.kind = Struct.BYTES;
    source.bytes = bytes;
    return () -> source;
  }

  static ModelSource bytes(byte[] bytes) {
    try {
      return direct(ByteBuffer.allocateDirect(bytes.length).put(bytes));
    } catch (OutOfMemoryError noRoom) {
      return failing(Code.FULL, "model bytes: there is no room for a copy");
    }
  }

  static ModelSource pixels(Bitmap bitmap) {
    Struct source = new Struct();
    source.kind = Struct.PIXELS;
    source.width = bitmap.getWidth();
    source.height = bitmap.getHeight();
    try {
      source.bytes = Pixels.premultipliedRgba(bitmap);
    } catch (OutOfMemoryError noRoom) {
      return failing(Code.FULL, "bitmap: there is no room for a copy");
    }
    return () -> source;
  }

  static ModelSource failing(Code code, String message) {
    return () -> {
      throw new RepriseException(code, message);
    };
  }
}
