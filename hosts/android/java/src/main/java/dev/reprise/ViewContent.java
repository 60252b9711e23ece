package dev.reprise;

import android.graphics.Color;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that a RepriseView has been asked to show: a model, and the last call made for each setting.
 * Android never says that a View is finished with, so a native view exists only while the View is
 * in a window, and is told all this each time. Main thread.
 */
final class ViewContent implements NativeView.Owner {
  private static final int VIEWER_BACKGROUND = 0xFF333842;

  final SurfaceLayer layer;
  private @Nullable NativeView bound;
  private RepriseView.Listener listener;

  private @Nullable ModelSource model;
  private final Map<String, ViewCall> viewSettings = new LinkedHashMap<>();
  private final Map<String, ViewCall> modelSettings = new LinkedHashMap<>();
  // These are values, since Java reads them too.
  private @Nullable Integer background;
  private ViewCamera camera = ViewCamera.DEFAULT;
  private ViewCamera turnedCamera = camera; // As gestures had left it when it was last unbound.

  ViewContent(SurfaceLayer layer, RepriseView.Listener listener) {
    this.layer = layer;
    this.listener = listener;
  }

  @Nullable NativeView bound() {
    return bound;
  }

  void bind(NativeView view) {
    bound = view;
    if (model != null) view.open(model);
    sendBackground();
    if (view.engine.runsViewer) sendCamera();
    for (ViewCall setting : viewSettings.values()) view.call(setting);
    for (ViewCall setting : modelSettings.values()) callForModel(setting);
    layer.bind(view);
  }

  /** Returns the view that it had, which is now removed. */
  @Nullable NativeView unbind() {
    NativeView view = bound;
    if (view == null) return null;
    turnedCamera = currentCamera();
    layer.unbind();
    bound = null;
    view.remove();
    return view;
  }

  void leaveEngine() {
    NativeView view = unbind();
    if (view != null) view.engine.onViewLeft(this, view);
  }

  void setListener(RepriseView.Listener listener) {
    this.listener = listener;
  }

  void setModel(@Nullable ModelSource newModel) {
    model = newModel;
    modelSettings.clear();
    turnedCamera = camera;
    if (bound == null) return;
    bound.open(model);
    if (bound.engine.runsViewer) sendCamera();
  }

  /** Holds until another call has the same key. */
  void set(String key, ViewCall setting) {
    keep(viewSettings, key, setting);
    call(setting);
  }

  /** Holds until another call has the same key, or until the next model. */
  void setForModel(String key, ViewCall setting) {
    keep(modelSettings, key, setting);
    callForModel(setting);
  }

  /** Is made now or never. */
  void call(ViewCall call) {
    if (bound != null) bound.call(call);
  }

  void setBackground(int color) {
    background = color;
    sendBackground();
  }

  void setSurfaceType(boolean texture, boolean transparent) {
    layer.setType(texture, transparent);
    sendBackground();
  }

  void setCamera(ViewCamera newCamera) {
    camera = newCamera;
    turnedCamera = newCamera;
    sendCamera();
  }

  /** Until the next model or camera, as if a gesture had done it. */
  void turnCamera(float yaw, float pitch, float zoom) {
    turnedCamera = camera.withAngles(yaw, pitch).withZoom(zoom);
    if (bound != null && bound.engine.runsViewer) sendCamera();
  }

  ViewCamera currentCamera() {
    if (bound == null || !bound.engine.runsViewer) return turnedCamera;
    return new ViewCamera(RepriseView.reprise_get_camera(bound.engine.handle, bound.id));
  }

  @Override
  public RepriseView.Listener listener() {
    return listener;
  }

  @Override
  public void onFrame() {
    layer.onFrame();
  }

  @Override
  public void onEngineClosing() {
    leaveEngine();
  }

  // The newest goes last, for settings that overlap.
  private static void keep(Map<String, ViewCall> settings, String key, ViewCall setting) {
    settings.remove(key);
    settings.put(key, setting);
  }

  // After a request that was refused at once, the engine would apply it to the old model.
  private void callForModel(ViewCall setting) {
    if (bound != null && (model == null || bound.hasRequest())) bound.call(setting);
  }

  private void sendBackground() {
    // A game of the app's own clears its view by itself.
    if (background == null && bound != null && !bound.engine.runsViewer) {
      layer.setBlankColor(null);
      return;
    }
    int byDefault = layer.isTransparent() ? Color.TRANSPARENT : VIEWER_BACKGROUND;
    int color = background == null ? byDefault : background;
    layer.setBlankColor(color);
    call((engine, view) -> RepriseView.reprise_set_background(engine, view, color));
  }

  private void sendCamera() {
    call((engine, view) -> RepriseView.reprise_set_camera(engine, view, turnedCamera.struct));
  }
}
