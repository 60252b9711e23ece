package dev.reprise;

import android.graphics.Bitmap;
import android.os.Handler;
import android.os.Looper;
import android.util.SparseArray;
import dev.reprise.RepriseException.Code;
import java.nio.ByteBuffer;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Takes an engine's callbacks from its event thread to the main thread, which owns the rest. */
final class EngineEvents {
  // As EnginePeer numbers them. 1 is an error, which its code already tells.
  private static final int STATE = 0;

  private static final int MESSAGE = 2;
  private static final int PROGRESS = 3;
  private static final int OPENED = 4;
  private static final int READY = 5;
  private static final int CAPTURED = 6;
  private static final int PICKED = 7;

  private static final RepriseEngine.State[] STATES = RepriseEngine.State.values();

  static final Handler MAIN = new Handler(Looper.getMainLooper());
  private final RepriseEngine engine;
  private final SparseArray<Callback<?>> requests = new SparseArray<>();
  private int lastRequest;

  EngineEvents(RepriseEngine engine) {
    this.engine = engine;
  }

  /** Makes a native request under a new id, and keeps the callback for its answer. */
  void request(Callback<?> callback, IntUnaryOperator call) {
    int result = call.applyAsInt(++lastRequest);
    if (result == Native.OK) {
      requests.put(lastRequest, callback);
    } else {
      fail(callback, Native.failure(result));
    }
  }

  static void fail(Callback<?> callback, RepriseException error) {
    MAIN.post(() -> callback.onError(error));
  }

  void cancelRequests() {
    for (int i = 0; i < requests.size(); i++) {
      fail(requests.valueAt(i), new RepriseException(Code.CANCELLED, "the engine was closed"));
    }
    requests.clear();
  }

  /** Called by native code, on the event thread. Null bytes did not fit the heap. */
  void onEvent(int kind, int subject, int code, byte @Nullable [] bytes, float[] numbers) {
    try {
      if (bytes != null) {
        MAIN.post(read(kind, subject, code, bytes, numbers));
        return;
      }
    } catch (OutOfMemoryError noRoom) {
      // A snapshot may take 256 MiB, and its callback must still be answered.
    }
    RepriseException error =
        new RepriseException(Code.FULL, "the Java heap has no room for what the engine sent");
    MAIN.post(() -> dispatchFailure(kind, subject, error));
  }

  /** Does the copying here, and returns what is left for the main thread. */
  private Runnable read(int kind, int subject, int code, byte[] bytes, float[] numbers) {
    if (kind == STATE) return () -> engine.onState(STATES[code]);
    if (code != Native.OK) {
      RepriseException error = new RepriseException(code, Utf8.decode(bytes));
      return () -> dispatchFailure(kind, subject, error);
    }
    if (kind == CAPTURED) {
      Bitmap bitmap =
          Bitmap.createBitmap((int) numbers[0], (int) numbers[1], Bitmap.Config.ARGB_8888);
      bitmap.copyPixelsFromBuffer(ByteBuffer.wrap(bytes));
      return () -> answer(subject, bitmap, null);
    }
    String text = Utf8.decode(bytes);
    return () -> dispatch(kind, subject, text, numbers);
  }

  private void dispatch(int kind, int subject, String text, float[] numbers) {
    if (kind == MESSAGE) {
      engine.inbox.add(text);
    } else if (kind == PICKED) {
      answer(subject, numbers.length == 0 ? null : new Hit(text, numbers), null);
    } else {
      NativeView view = engine.views.get(subject);
      if (view == null) return;
      if (kind == PROGRESS) view.onProgress(numbers[0]);
      if (kind == OPENED) view.onOpened(null);
      if (kind == READY) view.onReady();
    }
  }

  private void dispatchFailure(int kind, int subject, RepriseException error) {
    if (kind == CAPTURED || kind == PICKED) {
      answer(subject, null, error);
    } else if (subject == 0) {
      engine.onError(error);
    } else {
      NativeView view = engine.views.get(subject);
      if (view == null) return;
      if (kind == OPENED) {
        view.onOpened(error);
      } else {
        view.listener.onError(error);
      }
    }
  }

  // A request's kind decides its callback, the type of its result and whether that may be null.
  @SuppressWarnings({"unchecked", "NullAway"})
  private void answer(int request, @Nullable Object result, @Nullable RepriseException error) {
    Callback<@Nullable Object> callback = (Callback<@Nullable Object>) requests.get(request);
    if (callback == null) return;
    requests.remove(request);
    if (error == null) {
      callback.onResult(result);
    } else {
      callback.onError(error);
    }
  }
}
