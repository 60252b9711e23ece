package dev.reprise.test;

import static org.robolectric.Shadows.shadowOf;

import android.graphics.SurfaceTexture;
import android.os.Build;
import android.view.Surface;
import android.view.SurfaceHolder;
import android.view.SurfaceView;
import android.view.TextureView;
import android.view.View;
import com.android.internal.view.SurfaceCallbackHelper;
import dev.reprise.RepriseView;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Robolectric has no compositor, so this gives a view a simulated window, through the callbacks
 * that Android would call, and destroys the window when the view leaves its own.
 */
final class Screen {
  private static final List<Screen> all = new ArrayList<>();

  final long window;

  /** Whether Android would have stopped waiting for a SurfaceView, and shown its window. */
  boolean windowIsShown;

  private volatile boolean released;
  private final SurfaceTexture texture =
      new SurfaceTexture(0) {
        @Override
        public void release() {
          destroyWindow();
        }
      };
  private final Surface surface = new Surface(texture);
  private final SurfaceHolder holder;
  private SurfaceHolder.Callback holderCallback;
  private TextureView.SurfaceTextureListener textureListener;
  private boolean destroyed;

  Screen(int width, int height) {
    window = Ndk.makeWindow(width, height);
    Ndk.WINDOWS.put(texture, window);
    all.add(this);
    holder =
        (SurfaceHolder)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {SurfaceHolder.class},
                (self, method, arguments) -> surface);
  }

  static void destroyAll() {
    all.forEach(Screen::destroy);
    all.clear();
  }

  static boolean owns(Surface surface) {
    return Ndk.WINDOWS.containsKey(shadowOf(surface).getSurfaceTexture());
  }

  static Screen under(RepriseView view, int width, int height) {
    Screen screen = new Screen(width, height);
    View child = view.getChildAt(0);
    if (child instanceof TextureView textureView) {
      screen.textureListener = textureView.getSurfaceTextureListener();
      screen.textureListener.onSurfaceTextureAvailable(screen.texture, width, height);
    } else {
      screen.holderCallback =
          shadowOf((SurfaceView) child).getFakeSurfaceHolder().getCallbacks().iterator().next();
      screen.holderCallback.surfaceCreated(screen.holder);
      screen.holderCallback.surfaceChanged(screen.holder, 0, width, height);
      screen.askForRedraw();
    }
    child.addOnAttachStateChangeListener(
        new View.OnAttachStateChangeListener() {
          @Override
          public void onViewAttachedToWindow(View attached) {}

          @Override
          public void onViewDetachedFromWindow(View detached) {
            detached.removeOnAttachStateChangeListener(this);
            screen.destroy();
          }
        });
    return screen;
  }

  SurfaceHolder holder() {
    return holder;
  }

  void resize(int width, int height) {
    Ndk.resizeWindow(window, width, height);
    if (holderCallback != null) {
      holderCallback.surfaceChanged(holder, 0, width, height);
      askForRedraw();
    }
    if (textureListener != null)
      textureListener.onSurfaceTextureSizeChanged(texture, width, height);
  }

  void destroy() {
    if (destroyed) return;
    destroyed = true;
    if (holderCallback != null) holderCallback.surfaceDestroyed(holder);
    if (textureListener == null || textureListener.onSurfaceTextureDestroyed(texture)) {
      destroyWindow();
    }
    surface.release();
  }

  boolean isReleased() {
    return released;
  }

  private void destroyWindow() {
    Ndk.destroyWindow(window);
    released = true;
  }

  // As SurfaceView.updateSurface does.
  private void askForRedraw() {
    if (Build.VERSION.SDK_INT >= 26) {
      new SurfaceCallbackHelper(() -> windowIsShown = true)
          .dispatchSurfaceRedrawNeededAsync(holder, new SurfaceHolder.Callback[] {holderCallback});
      return;
    }
    if (holderCallback instanceof SurfaceHolder.Callback2 drawer)
      drawer.surfaceRedrawNeeded(holder);
    windowIsShown = true;
  }

  int frames() {
    return Ndk.frameCount(window);
  }

  int[] pixels() {
    return Ndk.lastFrame(window);
  }

  /** How many pixels of the last frame have the orange of the Fox's coat. */
  long foxPixels() {
    return Arrays.stream(pixels())
        .filter(
            argb ->
                (argb >> 16 & 255) > (argb >> 8 & 255) + 25
                    && (argb >> 8 & 255) > (argb & 255) + 15)
        .count();
  }

  /** Waits until a frame shows the Fox, and until a later one shows it otherwise. */
  void awaitMovingFox() {
    SdkTest.await("the Fox", () -> foxPixels() > 0);
    int[] first = pixels();
    SdkTest.await("a movement", () -> !Arrays.equals(first, pixels()));
  }
}
