package dev.reprise;

import android.graphics.PixelFormat;
import android.graphics.SurfaceTexture;
import android.view.Surface;
import android.view.SurfaceHolder;
import android.view.SurfaceView;
import android.view.TextureView;
import android.view.View;
import android.view.ViewGroup;
import org.jspecify.annotations.Nullable;

/**
 * The SurfaceView or TextureView in a RepriseView. It lends that one's surface to the native view
 * while both exist, whichever comes or goes first. Main thread.
 */
final class SurfaceLayer {
  private final ViewGroup parent;
  private @Nullable View child;
  private @Nullable BlankCover cover; // A SurfaceView's.
  private boolean transparent;

  private @Nullable Surface surface;
  private int width;
  private int height;
  private boolean visible;

  private @Nullable NativeView bound;
  private boolean attached;
  private boolean hasDrawn; // Since it was bound.

  SurfaceLayer(ViewGroup parent) {
    this.parent = parent;
  }

  void setType(boolean texture, boolean nowTransparent) {
    if (child != null) {
      if (texture == (child instanceof TextureView) && nowTransparent == transparent) return;
      parent.removeView(child);
    }
    transparent = nowTransparent;
    cover = null;
    child = texture ? newTextureView() : newSurfaceView();
    parent.addView(child, 0); // Under any children that the app has added.
  }

  int left() {
    return parent.getPaddingLeft();
  }

  int top() {
    return parent.getPaddingTop();
  }

  boolean isTransparent() {
    return transparent;
  }

  /** What shows in place of a surface that has no frame yet; with null, the theme's background. */
  void setBlankColor(@Nullable Integer color) {
    if (cover != null && !transparent) cover.setColor(color);
  }

  void setVisible(boolean nowVisible) {
    if (visible == nowVisible) return;
    visible = nowVisible;
    sendVisible();
  }

  void bind(NativeView view) {
    bound = view;
    sendVisible();
    attach();
  }

  /** Waits for the surface, if the native view still has it, since the next one may want it. */
  void unbind() {
    detach();
    bound = null;
    hasDrawn = false;
  }

  void onFrame() {
    hasDrawn = true;
    if (cover != null && attached) cover.onFrame();
  }

  private boolean call(ViewCall call) {
    return bound != null && bound.call(call);
  }

  private void sendVisible() {
    call((engine, view) -> Native.reprise_set_visible(engine, view, visible ? 1 : 0));
  }

  private void onSurface(Surface newSurface, int newWidth, int newHeight) {
    if (newWidth <= 0 || newHeight <= 0) return;
    surface = newSurface;
    width = newWidth;
    height = newHeight;
    if (attached) {
      call((engine, view) -> Native.reprise_resize(engine, view, width, height));
    } else {
      attach();
    }
  }

  private void attach() {
    Surface lent = surface;
    if (lent == null) return;
    float density = parent.getResources().getDisplayMetrics().density;
    attached =
        call((engine, view) -> Native.attach_surface(engine, view, lent, width, height, density));
  }

  private void detach() {
    if (attached) call(Native::reprise_detach);
    attached = false;
  }

  /** Whether a frame takes no more than drawing it, and so is worth holding the window for. */
  private boolean drawsAtOnce() {
    return bound != null
        && visible
        && hasDrawn
        && bound.engine.getState() != RepriseEngine.State.DORMANT;
  }

  private View newSurfaceView() {
    SurfaceView view = new SurfaceView(parent.getContext());
    // Behind the window, a transparent surface would show black and not the views under it.
    view.setZOrderOnTop(transparent);
    view.getHolder().setFormat(transparent ? PixelFormat.TRANSLUCENT : PixelFormat.RGBX_8888);
    cover = new BlankCover(view);
    view.getHolder().addCallback(new HolderCallback(cover));
    return view;
  }

  private View newTextureView() {
    TextureView view = new TextureView(parent.getContext());
    view.setOpaque(!transparent);
    view.setSurfaceTextureListener(new TextureListener());
    return view;
  }

  private final class HolderCallback implements SurfaceHolder.Callback2 {
    private final BlankCover ownCover;

    HolderCallback(BlankCover cover) {
      ownCover = cover;
    }

    @Override
    public void surfaceCreated(SurfaceHolder holder) {
      ownCover.onNewSurface(drawsAtOnce()); // surfaceChanged always follows.
    }

    @Override
    public void surfaceChanged(SurfaceHolder holder, int format, int newWidth, int newHeight) {
      onSurface(holder.getSurface(), newWidth, newHeight);
    }

    // A paused engine draws only when it is asked to.
    @Override
    public void surfaceRedrawNeeded(SurfaceHolder holder) {
      if (attached) call(Native::reprise_redraw);
    }

    @Override
    public void surfaceRedrawNeededAsync(SurfaceHolder holder, Runnable drawingFinished) {
      surfaceRedrawNeeded(holder);
      ownCover.finishDrawing(drawingFinished, attached && drawsAtOnce());
    }

    // Android takes the surface away as soon as this returns.
    @Override
    public void surfaceDestroyed(SurfaceHolder holder) {
      detach();
      surface = null;
      ownCover.releaseWindow();
    }
  }

  private final class TextureListener implements TextureView.SurfaceTextureListener {
    private @Nullable Surface ownSurface;

    @Override
    public void onSurfaceTextureAvailable(SurfaceTexture texture, int newWidth, int newHeight) {
      ownSurface = new Surface(texture);
      onSurface(ownSurface, newWidth, newHeight);
    }

    @Override
    public void onSurfaceTextureSizeChanged(SurfaceTexture texture, int newWidth, int newHeight) {
      if (ownSurface != null) onSurface(ownSurface, newWidth, newHeight);
    }

    // The texture is ours from here on, so a list's row need not wait for the GPU to let go of it.
    @Override
    public boolean onSurfaceTextureDestroyed(SurfaceTexture texture) {
      Surface leaving = ownSurface;
      Runnable release =
          () -> {
            if (leaving != null) leaving.release();
            texture.release();
          };
      if (attached && call((engine, view) -> Native.detach_async(engine, view, release))) {
        attached = false;
      } else {
        detach();
        release.run();
      }
      ownSurface = null;
      surface = null;
      return false;
    }

    @Override
    public void onSurfaceTextureUpdated(SurfaceTexture texture) {}
  }
}
