package dev.reprise;

import android.graphics.Bitmap;
import dev.reprise.RepriseException.Code;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Takes the answer to one request from the engine's event thread to its callback. Native code makes
 * one of the calls that start with "on", or follows one that threw with onOutOfMemory.
 */
final class Reply<T extends @Nullable Object> {
  private final RepriseEngine engine;
  private final Callback<T> callback;

  Reply(RepriseEngine engine, Callback<T> callback) {
    this.engine = engine;
    this.callback = callback;
  }

  static void fail(Callback<?> callback, RepriseException error) {
    EngineEvents.MAIN.post(() -> callback.onError(error));
  }

  /** The pixels are valid until this returns. */
  void onCaptured(int width, int height, ByteBuffer pixels) {
    Bitmap bitmap = Bitmap.createBitmap(width, height, Bitmap.Config.ARGB_8888);
    bitmap.copyPixelsFromBuffer(pixels);
    answer(bitmap);
  }

  void onPicked(Hit.@Nullable Struct hit) {
    answer(hit == null ? null : new Hit(hit));
  }

  void onFailed(int result, String message) {
    fail(callback, new RepriseException(result, message));
  }

  void onOutOfMemory() {
    fail(callback, EngineEvents.outOfMemory());
  }

  // The request decides the type of its result, and whether that may be null.
  @SuppressWarnings({"unchecked", "NullAway"})
  private void answer(@Nullable Object result) {
    EngineEvents.MAIN.post(
        () -> {
          if (engine.isClosed()) {
            callback.onError(new RepriseException(Code.CANCELLED, "the engine was closed"));
          } else {
            callback.onResult((T) result);
          }
        });
  }
}
