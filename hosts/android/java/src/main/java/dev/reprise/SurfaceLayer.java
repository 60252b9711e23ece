package dev.reprise;

import android.content.Context;
import android.graphics.PixelFormat;
import android.graphics.SurfaceTexture;
import android.view.Surface;
import android.view.SurfaceHolder;
import android.view.SurfaceView;
import android.view.TextureView;
import android.view.View;
import org.jspecify.annotations.Nullable;

/** Reduces SurfaceView and TextureView to two callbacks. */
final class SurfaceLayer {
  interface Owner {
    /** A new surface, or a new size for the same one. */
    void onSurface(Surface surface, int width, int height);

    /** Nothing may draw to it once this returns. */
    void onSurfaceGone();
  }

  private SurfaceLayer() {}

  static View surfaceView(Context context, boolean transparent, Owner owner) {
    SurfaceView view = new SurfaceView(context);
    // Behind the window, a transparent surface would show black and not the views under it.
    view.setZOrderOnTop(transparent);
    view.getHolder().setFormat(transparent ? PixelFormat.TRANSLUCENT : PixelFormat.RGBX_8888);
    view.getHolder()
        .addCallback(
            new SurfaceHolder.Callback() {
              @Override
              public void surfaceCreated(SurfaceHolder holder) {} // surfaceChanged always follows.

              @Override
              public void surfaceChanged(SurfaceHolder holder, int format, int width, int height) {
                owner.onSurface(holder.getSurface(), width, height);
              }

              @Override
              public void surfaceDestroyed(SurfaceHolder holder) {
                owner.onSurfaceGone();
              }
            });
    return view;
  }

  static View textureView(Context context, boolean transparent, Owner owner) {
    TextureView view = new TextureView(context);
    view.setOpaque(!transparent);
    view.setSurfaceTextureListener(
        new TextureView.SurfaceTextureListener() {
          private @Nullable Surface surface;

          @Override
          public void onSurfaceTextureAvailable(SurfaceTexture texture, int width, int height) {
            surface = new Surface(texture);
            owner.onSurface(surface, width, height);
          }

          @Override
          public void onSurfaceTextureSizeChanged(SurfaceTexture texture, int width, int height) {
            if (surface != null) owner.onSurface(surface, width, height);
          }

          @Override
          public boolean onSurfaceTextureDestroyed(SurfaceTexture texture) {
            owner.onSurfaceGone();
            if (surface != null) surface.release();
            surface = null;
            return true;
          }

          @Override
          public void onSurfaceTextureUpdated(SurfaceTexture texture) {}
        });
    return view;
  }
}
