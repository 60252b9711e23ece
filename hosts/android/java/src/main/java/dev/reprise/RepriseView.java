package dev.reprise;

import android.content.Context;
import android.content.res.TypedArray;
import android.graphics.Bitmap;
import android.os.Bundle;
import android.os.Parcelable;
import android.util.AttributeSet;
import android.util.Log;
import android.view.MotionEvent;
import android.view.TextureView;
import android.view.View;
import android.widget.FrameLayout;
import dev.reprise.RepriseException.Code;
import java.io.File;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Shows a glTF model. It draws only while it can be seen, and holds nothing native while it is in
 * no window, so it needs no lifecycle calls and no release.
 *
 * <p>Call it on the main thread, at any time: what is set before the view or its model is ready
 * takes effect then. Once its engine is closed, calls throw {@link IllegalStateException}.
 */
public final class RepriseView extends FrameLayout {
  public enum SurfaceType {
    /** The cheaper one. If it is transparent, it lies above every other view. */
    SURFACE_VIEW,
    /** Clips, fades and layers like any other view, as a list needs. */
    TEXTURE_VIEW
  }

  /** Hears only of the model that was asked for last. */
  public interface Listener {
    /** From 0 to 1. */
    default void onProgress(float fraction) {}

    /** Comes again whenever the model is loaded again: in a new window, or on reenter. */
    default void onLoaded(ModelInfo model) {}

    /** The whole model is on the screen, after a load, a resize or a return. */
    default void onReady() {}

    /** A model that failed to load, a name that it lacks, or an engine that cannot draw. */
    default void onError(RepriseException error) {
      Log.e(Checks.LOG_TAG, "RepriseView: " + error.getMessage());
    }
  }

  @FunctionalInterface
  public interface OnTapListener {
    /** Gets what lies under the tap, or null for the background. */
    void onTap(@Nullable Hit hit);
  }

  private static final Listener LOGS_ERRORS = new Listener() {};
  private static final String SAVED_SUPER = "super";
  private static final String SAVED_ORBIT = "orbit";

  private final ViewContent content = new ViewContent();
  private final TouchRouter touches =
      new TouchRouter(
          this,
          (phase, id, x, y) -> content.touch(phase, id, x - getPaddingLeft(), y - getPaddingTop()));
  private final VisibilityTracker visibility = new VisibilityTracker(this, content::setVisible);

  private @Nullable RepriseEngine chosenEngine;
  private @Nullable RepriseEngine engine; // The one in use, or that was when it closed.
  private Listener listener = LOGS_ERRORS;
  private @Nullable OnTapListener tapListener;
  private boolean orbitEnabled = true;
  private @Nullable View layer;

  public RepriseView(Context context) {
    this(context, null);
  }

  public RepriseView(Context context, @Nullable AttributeSet attributes) {
    super(context, attributes);
    TypedArray xml = context.obtainStyledAttributes(attributes, R.styleable.RepriseView);
    try {
      if (xml.hasValue(R.styleable.RepriseView_repriseBackground)) {
        setSceneBackground(xml.getColor(R.styleable.RepriseView_repriseBackground, 0));
      }
      setSurfaceType(
          xml.getInt(R.styleable.RepriseView_repriseSurface, 0) == 0
              ? SurfaceType.SURFACE_VIEW
              : SurfaceType.TEXTURE_VIEW,
          xml.getBoolean(R.styleable.RepriseView_repriseTransparent, false));
      orbitEnabled = xml.getBoolean(R.styleable.RepriseView_repriseOrbit, true);
      String asset = xml.getString(R.styleable.RepriseView_repriseAsset);
      if (asset != null) loadAsset(asset);
      String animation = xml.getString(R.styleable.RepriseView_repriseAnimation);
      if (animation != null) playAnimation(animation);
    } finally {
      xml.recycle();
    }
  }

  /** By default, and with null, a view uses {@link RepriseEngine#getShared}. */
  public void setEngine(@Nullable RepriseEngine newEngine) {
    Checks.onMainThread();
    if (newEngine != null) newEngine.checkUsable();
    chosenEngine = newEngine;
    if (newEngine != null && newEngine == engine) return;
    content.unbind();
    engine = newEngine;
    if (isAttachedToWindow()) bind();
  }

  /** A transparent view has no background, unless {@link #setSceneBackground} gives it one. */
  public void setSurfaceType(SurfaceType type, boolean transparent) {
    checkUsable();
    Objects.requireNonNull(type, "type");
    boolean texture = type == SurfaceType.TEXTURE_VIEW;
    if (layer != null) {
      if (texture == (layer instanceof TextureView) && transparent == content.isTransparent())
        return;
      removeView(layer);
    }
    content.setTransparent(transparent);
    layer =
        texture
            ? SurfaceLayer.textureView(getContext(), transparent, content)
            : SurfaceLayer.surfaceView(getContext(), transparent, content);
    addView(layer, 0); // Under any children that the app has added.
  }

  public void setListener(@Nullable Listener listener) {
    Checks.onMainThread();
    this.listener = listener == null ? LOGS_ERRORS : listener;
  }

  /**
   * Loads a .glb or .gltf file. Its first animation loops, and the animation, morphs and materials
   * that were set are forgotten. The old model stays until the new one has loaded.
   */
  public void loadAsset(String path) {
    checkUsable();
    content.setModel(ViewCall.openAsset(path));
  }

  /** As {@link #loadAsset}. */
  public void loadFile(File file) {
    checkUsable();
    content.setModel(ViewCall.openFile(file));
  }

  /**
   * As {@link #loadAsset}, for a model in one piece. The view keeps the array: do not change it.
   */
  public void loadBytes(byte[] bytes) {
    checkUsable();
    content.setModel(ViewCall.openBytes(bytes));
  }

  public void clearModel() {
    checkUsable();
    content.setModel(null);
  }

  public void playAnimation(String name) {
    playAnimation(name, Playback.LOOP);
  }

  public void playAnimation(String name, Playback playback) {
    checkUsable();
    Objects.requireNonNull(playback, "playback");
    byte[] encoded = Utf8.encodeName(name);
    content.setAnimation((handle, view) -> playback.applyTo(handle, view, encoded));
  }

  /** Goes back to the rest pose. A still model costs no frames. */
  public void stopAnimation(float fadeSeconds) {
    checkUsable();
    Checks.notNegative(fadeSeconds, "fadeSeconds");
    content.setAnimation((handle, view) -> Native.stop(handle, view, fadeSeconds));
  }

  public void setMorphWeight(String name, float weight) {
    checkUsable();
    content.setMorph(name, Checks.finite(weight, "weight"));
  }

  public void setMaterial(String name, MaterialFactors factors) {
    checkUsable();
    content.setMaterial(name, factors);
  }

  public void setCamera(ViewCamera camera) {
    checkUsable();
    content.setCamera(camera);
  }

  /** As gestures have left it. */
  public ViewCamera getCamera() {
    checkUsable();
    return content.currentCamera();
  }

  public void setLight(ViewLight light) {
    checkUsable();
    content.setLight(light);
  }

  /** Alpha counts only in a transparent view. */
  public void setSceneBackground(int color) {
    checkUsable();
    content.setBackground(color);
  }

  /** Whether drags turn the camera and pinches zoom it. By default they do. */
  public void setOrbitEnabled(boolean enabled) {
    checkUsable();
    orbitEnabled = enabled;
  }

  public void setOnTapListener(@Nullable OnTapListener listener) {
    Checks.onMainThread();
    tapListener = listener;
  }

  /** Finds what lies under a point of the view, in pixels; null for the background. */
  public void pick(float x, float y, Callback<@Nullable Hit> callback) {
    float across = x - getPaddingLeft();
    float down = y - getPaddingTop();
    request(callback, (to, view, id) -> Native.pick(to.handle, to.peer, view, across, down, id));
  }

  /** Draws the view into a bitmap of its own size, once its model has loaded. */
  public void snapshot(Callback<Bitmap> callback) {
    snapshot(getWidth(), getHeight(), callback);
  }

  public void snapshot(int width, int height, Callback<Bitmap> callback) {
    request(
        callback, (to, view, id) -> Native.capture(to.handle, to.peer, view, width, height, id));
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    NativeView view = content.bound();
    if (view == null || !isEnabled()) return super.onTouchEvent(event);
    if (!view.engine.runsViewer) {
      touches.forward(event);
      return true;
    }
    if (touches.route(event, orbitEnabled) != TouchRouter.Owner.TAP) {
      MotionEvent cancel = MotionEvent.obtain(event);
      cancel.setAction(MotionEvent.ACTION_CANCEL);
      super.onTouchEvent(cancel);
      cancel.recycle();
      return true;
    }
    if (event.getActionMasked() == MotionEvent.ACTION_UP && tapListener != null) {
      pick(event.getX(), event.getY(), this::tellTap);
    }
    return super.onTouchEvent(event) || orbitEnabled || tapListener != null;
  }

  @Override
  public void onVisibilityAggregated(boolean visible) {
    super.onVisibilityAggregated(visible);
    visibility.setShownInWindow(visible);
  }

  @Override
  public void onScreenStateChanged(int screenState) {
    super.onScreenStateChanged(screenState);
    visibility.setScreenOn(screenState == SCREEN_STATE_ON);
  }

  @Override
  protected void onAttachedToWindow() {
    super.onAttachedToWindow();
    visibility.onAttached();
    bind();
  }

  @Override
  protected void onDetachedFromWindow() {
    visibility.onDetached();
    content.unbind();
    if (chosenEngine == null) engine = null;
    super.onDetachedFromWindow();
  }

  @Override
  protected Parcelable onSaveInstanceState() {
    ViewCamera camera = content.currentCamera();
    Bundle saved = new Bundle();
    saved.putParcelable(SAVED_SUPER, super.onSaveInstanceState());
    saved.putFloatArray(
        SAVED_ORBIT,
        new float[] {camera.getYawDegrees(), camera.getPitchDegrees(), camera.getZoom()});
    return saved;
  }

  @Override
  @SuppressWarnings("deprecation") // The typed getParcelable needs API 33.
  protected void onRestoreInstanceState(Parcelable state) {
    if (!(state instanceof Bundle)) {
      // Another layout, as for the other orientation, gave this id to another kind of view.
      super.onRestoreInstanceState(BaseSavedState.EMPTY_STATE);
      return;
    }
    Bundle saved = (Bundle) state;
    super.onRestoreInstanceState(saved.getParcelable(SAVED_SUPER));
    float[] orbit = saved.getFloatArray(SAVED_ORBIT);
    if (orbit != null) content.turnCamera(orbit[0], orbit[1], orbit[2]);
  }

  private interface Request {
    int make(RepriseEngine engine, int view, int id);
  }

  private void request(Callback<?> callback, Request request) {
    checkUsable();
    Objects.requireNonNull(callback, "callback");
    NativeView view = content.bound();
    if (view != null) {
      view.engine.events.request(callback, id -> request.make(view.engine, view.id, id));
    } else {
      EngineEvents.fail(
          callback, new RepriseException(Code.WRONG_STATE, "the view is in no window"));
    }
  }

  // The listener may have been cleared while the engine looked.
  private void tellTap(@Nullable Hit hit) {
    if (tapListener != null) tapListener.onTap(hit);
  }

  private void checkUsable() {
    if (engine != null) engine.checkUsable();
  }

  private void bind() {
    if (isInEditMode()) return;
    if (engine == null) engine = RepriseEngine.getShared(getContext());
    if (engine.isClosed()) return;
    content.setDensity(getResources().getDisplayMetrics().density);
    try {
      engine.addShownView(content, new CurrentListener());
    } catch (RepriseException tooManyViews) {
      EngineEvents.MAIN.post(() -> listener.onError(tooManyViews));
    }
  }

  private final class CurrentListener implements Listener {
    @Override
    public void onProgress(float fraction) {
      listener.onProgress(fraction);
    }

    @Override
    public void onLoaded(ModelInfo model) {
      listener.onLoaded(model);
    }

    @Override
    public void onReady() {
      listener.onReady();
    }

    @Override
    public void onError(RepriseException error) {
      listener.onError(error);
    }
  }
}
