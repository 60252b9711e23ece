package dev.reprise;

/** Where a view looks from. Immutable: each {@code with} method returns a changed copy. */
public final class ViewCamera {
  /** Frames the whole model from its front. */
  public static final ViewCamera DEFAULT = new ViewCamera(new float[] {0, 0, 1, 0, 0, 0, 0, 0, 0});

  // The fields of reprise_camera.
  private static final int YAW = 0;
  private static final int PITCH = 1;
  private static final int ZOOM = 2;
  private static final int DISTANCE = 3;
  private static final int MODEL_CAMERA = 8;

  private final float[] values;

  ViewCamera(float[] values) {
    this.values = values;
  }

  /** Positive yaw goes towards +X. Pitch is from -90 to 90, and positive looks from above. */
  public ViewCamera withAngles(float yawDegrees, float pitchDegrees) {
    Checks.require(Math.abs(pitchDegrees) <= 90, "pitch is from -90 to 90 degrees");
    return with(YAW, Checks.finite(yawDegrees, "yaw"), pitchDegrees);
  }

  /** 2 is half as far away. */
  public ViewCamera withZoom(float zoom) {
    return with(ZOOM, Checks.positive(zoom, "zoom"));
  }

  /** Orbits a point, such as an avatar's face, in place of framing the model. In metres. */
  public ViewCamera withTarget(float x, float y, float z, float distance, float fovDegrees) {
    Checks.require(fovDegrees > 0 && fovDegrees < 180, "the field of view is below 180 degrees");
    return with(
        DISTANCE,
        Checks.positive(distance, "distance"),
        Checks.finite(x, "x"),
        Checks.finite(y, "y"),
        Checks.finite(z, "z"),
        fovDegrees);
  }

  /** Uses a camera of the model's own, counted from 0, if it has that one. */
  public ViewCamera withModelCamera(int index) {
    Checks.require(index >= 0, "index must be zero or more");
    return with(MODEL_CAMERA, index + 1f);
  }

  public float getYawDegrees() {
    return values[YAW];
  }

  public float getPitchDegrees() {
    return values[PITCH];
  }

  public float getZoom() {
    return values[ZOOM];
  }

  float[] values() {
    return values.clone();
  }

  private ViewCamera with(int first, float... changed) {
    float[] copy = values();
    System.arraycopy(changed, 0, copy, first, changed.length);
    return new ViewCamera(copy);
  }
}
