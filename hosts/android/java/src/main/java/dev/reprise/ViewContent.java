package dev.reprise;

import android.graphics.Color;
import android.view.Surface;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a RepriseView has been asked to show. Android never says that a View is finished with, so a
 * native view exists only while the View is in a window, and is told all this each time.
 */
final class ViewContent implements SurfaceLayer.Owner {
  private static final int VIEWER_BACKGROUND = 0xFF333842;

  private @Nullable NativeView bound;

  private @Nullable Surface surface;
  private int width;
  private int height;
  private float density = 1;
  private boolean visible;

  private @Nullable ViewCall model;
  private boolean transparent;
  private @Nullable ViewCall background;
  private @Nullable ViewCall light;
  private @Nullable ViewCall animation;
  private ViewCamera camera = ViewCamera.DEFAULT;
  private @Nullable ViewCamera turnedCamera; // As gestures had left it when it was last unbound.
  private final Map<String, ViewCall> morphs = new HashMap<>();
  private final Map<String, MaterialFactors> materials = new HashMap<>();

  @Nullable NativeView bound() {
    return bound;
  }

  void setDensity(float screenDensity) {
    density = screenDensity;
  }

  void bind(NativeView view) {
    bound = view;
    if (model != null) view.open(model);
    if (transparent) sendDefaultBackground();
    call(background);
    call(light);
    if (view.engine.runsViewer) sendCamera(turnedCamera == null ? camera : turnedCamera);
    call(animation);
    for (ViewCall morph : morphs.values()) call(morph);
    materials.forEach(this::sendMaterial);
    sendVisible();
    sendSurface();
  }

  void unbind() {
    if (bound == null) return;
    turnedCamera = currentCamera();
    NativeView view = bound;
    bound = null;
    view.engine.removeShownView(this, view);
  }

  void setModel(@Nullable ViewCall newModel) {
    model = newModel;
    animation = null;
    turnedCamera = null;
    morphs.clear();
    materials.clear();
    if (bound == null) return;
    bound.open(model);
    if (bound.engine.runsViewer) sendCamera(camera);
  }

  void setBackground(int color) {
    background = (engine, view) -> Native.setBackground(engine, view, color);
    call(background);
  }

  boolean isTransparent() {
    return transparent;
  }

  void setTransparent(boolean nowTransparent) {
    if (transparent == nowTransparent) return;
    transparent = nowTransparent;
    sendDefaultBackground();
  }

  void setLight(ViewLight newLight) {
    light = newLight::applyTo;
    call(light);
  }

  void setAnimation(ViewCall newAnimation) {
    animation = newAnimation;
    call(animation);
  }

  void setCamera(ViewCamera newCamera) {
    sendCamera(newCamera);
    camera = newCamera;
    turnedCamera = null;
  }

  /** Until the next model or camera, as if a gesture had done it. */
  void turnCamera(float yaw, float pitch, float zoom) {
    turnedCamera = camera.withAngles(yaw, pitch).withZoom(zoom);
    if (bound != null && bound.engine.runsViewer) sendCamera(turnedCamera);
  }

  ViewCamera currentCamera() {
    float[] values = camera.values();
    if (bound != null && Native.getOrbit(bound.engine.handle, bound.id, values) == Native.OK) {
      return new ViewCamera(values);
    }
    return turnedCamera == null ? camera : turnedCamera;
  }

  void setMorph(String name, float weight) {
    byte[] encoded = Utf8.encodeName(name);
    ViewCall morph = (engine, view) -> Native.setMorph(engine, view, encoded, weight);
    morphs.put(name, morph);
    call(morph);
  }

  void setMaterial(String name, MaterialFactors factors) {
    Utf8.encodeName(name); // Throws now, and not when the view is bound.
    MaterialFactors all = factors.over(materials.getOrDefault(name, MaterialFactors.NONE));
    materials.put(name, all);
    sendMaterial(name, all);
  }

  void setVisible(boolean nowVisible) {
    if (visible == nowVisible) return;
    visible = nowVisible;
    sendVisible();
  }

  void touch(int phase, int id, float x, float y) {
    call((engine, view) -> Native.touch(engine, view, phase, id, x, y));
  }

  @Override
  public void onSurface(Surface newSurface, int newWidth, int newHeight) {
    if (newWidth <= 0 || newHeight <= 0) return;
    width = newWidth;
    height = newHeight;
    if (surface != null) {
      call((engine, view) -> Native.resize(engine, view, width, height));
      return;
    }
    surface = newSurface;
    sendSurface();
  }

  @Override
  public void onSurfaceGone() {
    if (surface != null && bound != null) Native.detach(bound.engine.handle, bound.id);
    surface = null;
  }

  private void sendSurface() {
    Surface current = surface;
    if (current == null) return;
    call((engine, view) -> Native.attach(engine, view, current, width, height, density));
  }

  // A game of the app's own clears its view by itself.
  private void sendDefaultBackground() {
    if (background != null || bound == null || !bound.engine.runsViewer) return;
    int color = transparent ? Color.TRANSPARENT : VIEWER_BACKGROUND;
    call((engine, view) -> Native.setBackground(engine, view, color));
  }

  private void sendVisible() {
    call((engine, view) -> Native.setVisible(engine, view, visible));
  }

  private void sendCamera(ViewCamera sent) {
    float[] values = sent.values();
    call((engine, view) -> Native.setCamera(engine, view, values));
  }

  private void sendMaterial(String name, MaterialFactors factors) {
    call((engine, view) -> factors.applyTo(engine, view, Utf8.encode(name)));
  }

  private void call(@Nullable ViewCall call) {
    if (bound != null && call != null) bound.call(call);
  }
}
