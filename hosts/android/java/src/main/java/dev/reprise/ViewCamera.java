package dev.reprise;

/** Where a view looks from. Immutable: each {@code with} method returns a changed copy. */
public final class ViewCamera {
  static final class Struct extends CStruct<Struct> {
    float yaw_degrees;
    float pitch_degrees;
    float zoom = 1;
    float distance;
    float[] target = new float[3];
    float fov_degrees;
    int model_camera;
    float[] pan = new float[3];
  }

  /** Frames the whole model from its front. */
  public static final ViewCamera DEFAULT = new ViewCamera(new Struct());

  final Struct struct;

  ViewCamera(Struct struct) {
    this.struct = struct;
  }

  /** Positive yaw goes towards +X. Pitch is from -90 to 90, and positive looks from above. */
  public ViewCamera withAngles(float yawDegrees, float pitchDegrees) {
    Checks.require(Math.abs(pitchDegrees) <= 90, "pitch is from -90 to 90 degrees");
    Struct next = struct.copy();
    next.yaw_degrees = Checks.finite(yawDegrees, "yaw");
    next.pitch_degrees = pitchDegrees;
    return new ViewCamera(next);
  }

  /** 2 is half as far away. */
  public ViewCamera withZoom(float zoom) {
    Struct next = struct.copy();
    next.zoom = Checks.positive(zoom, "zoom");
    return new ViewCamera(next);
  }

  /** Orbits a point, such as an avatar's face, in place of framing the model. In metres. */
  public ViewCamera withTarget(float x, float y, float z, float distance, float fovDegrees) {
    Checks.require(fovDegrees > 0 && fovDegrees < 180, "the field of view is below 180 degrees");
    Struct next = struct.copy();
    next.target = Checks.vector(x, y, z);
    next.distance = Checks.positive(distance, "distance");
    next.fov_degrees = fovDegrees;
    return new ViewCamera(next);
  }

  /** Moves the point that it looks at, in metres. */
  public ViewCamera withPan(float x, float y, float z) {
    Struct next = struct.copy();
    next.pan = Checks.vector(x, y, z);
    return new ViewCamera(next);
  }

  /** Uses a camera of the model's own, counted from 0, if it has that one. */
  public ViewCamera withModelCamera(int index) {
    Checks.require(index >= 0, "index must be zero or more");
    Struct next = struct.copy();
    next.model_camera = index + 1;
    return new ViewCamera(next);
  }

  public float getYawDegrees() {
    return struct.yaw_degrees;
  }

  public float getPitchDegrees() {
    return struct.pitch_degrees;
  }

  public float getZoom() {
    return struct.zoom;
  }
}
