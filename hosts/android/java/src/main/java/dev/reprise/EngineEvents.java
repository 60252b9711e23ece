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
  // As EnginePeer numbers them.
  private static final int STATE = 0;
  private static final int ERROR = 1;
  private static final int MESSAGE = 2;
  private static final int PROGRESS = 3;
  private static final int OPENED = 4;
  private static final int READY = 5;
  private static final int CAPTURED = 6;
  private static final int PICKED = 7;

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

  /**
   * Called by native code, on the event thread. The bytes are null if they did not fit the heap.
   */
  void onEvent(int kind, int subject, int code, byte @Nullable [] bytes, float[] numbers) {
    if (bytes == null) {
      onEvent(
          kind == CAPTURED || kind == PICKED ? CAPTURED : ERROR,
          subject,
          Code.FULL.result(),
          Utf8.encode("the Java heap has no room for what the engine sent"),
          numbers);
    } else if (kind == CAPTURED && code == Native.OK) {
      Bitmap bitmap =
          Bitmap.createBitmap((int) numbers[0], (int) numbers[1], Bitmap.Config.ARGB_8888);
      bitmap.copyPixelsFromBuffer(ByteBuffer.wrap(bytes));
      MAIN.post(() -> answer(subject, bitmap, null));
    } else {
      String text = Utf8.decode(bytes);
      MAIN.post(() -> dispatch(kind, subject, code, text, numbers));
    }
  }

  private void dispatch(int kind, int subject, int code, String text, float[] numbers) {
    if (kind == STATE) {
      engine.onState(RepriseEngine.State.values()[code]);
      return;
    }
    RepriseException error = code == Native.OK ? null : new RepriseException(code, text);
    if (kind == MESSAGE) {
      engine.inbox.add(text);
    } else if (kind == CAPTURED || kind == PICKED) {
      answer(subject, numbers.length == 0 ? null : new Hit(text, numbers), error);
    } else if (kind == ERROR && subject == 0) {
      engine.onError(error);
    } else {
      NativeView view = engine.views.get(subject);
      if (view == null) return;
      if (kind == PROGRESS) view.onProgress(numbers[0]);
      if (kind == OPENED) view.onOpened(error);
      if (kind == READY) view.onReady();
      if (kind == ERROR) view.listener.onError(error);
    }
  }

  @SuppressWarnings("unchecked") // A request's kind decides both its callback and its result.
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
