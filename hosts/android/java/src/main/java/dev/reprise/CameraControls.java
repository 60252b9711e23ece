package dev.reprise;

/**
 * How a view's camera may move. Its limits hold for gestures and for the app's own calls alike.
 * Immutable: each {@code with} method returns a changed copy.
 */
public final class CameraControls {
  static final class Struct extends CStruct<Struct> {
    int flags;
    float[] yaw_degrees = new float[2];
    float[] pitch_degrees = new float[2];
    float[] zoom = new float[2];
    float auto_rotate;
  }

  private static final int LIMIT_YAW = 1;
  private static final int LIMIT_PITCH = 2;
  private static final int LIMIT_ZOOM = 4;
  private static final int INERTIA = 8;
  private static final int PAN = 16;

  public static final CameraControls DEFAULT = new CameraControls(new Struct());

  final Struct struct;

  private CameraControls(Struct struct) {
    this.struct = struct;
  }

  public CameraControls withYawLimits(float leastDegrees, float mostDegrees) {
    Struct next = with(LIMIT_YAW);
    next.yaw_degrees = range(leastDegrees, mostDegrees, -360, 360);
    return new CameraControls(next);
  }

  public CameraControls withPitchLimits(float leastDegrees, float mostDegrees) {
    Struct next = with(LIMIT_PITCH);
    next.pitch_degrees = range(leastDegrees, mostDegrees, -90, 90);
    return new CameraControls(next);
  }

  public CameraControls withZoomLimits(float least, float most) {
    Struct next = with(LIMIT_ZOOM);
    next.zoom = range(least, most, 0.001f, 1000);
    return new CameraControls(next);
  }

  /** The camera coasts after a flick. */
  public CameraControls withInertia() {
    return new CameraControls(with(INERTIA));
  }

  /** Two fingers also pan. */
  public CameraControls withPanning() {
    return new CameraControls(with(PAN));
  }

  /** Until the next gesture. It turns back at a limit. */
  public CameraControls withAutoRotation(float degreesPerSecond) {
    Struct next = struct.copy();
    next.auto_rotate = Checks.finite(degreesPerSecond, "the speed");
    return new CameraControls(next);
  }

  private Struct with(int flag) {
    Struct next = struct.copy();
    next.flags |= flag;
    return next;
  }

  private static float[] range(float least, float most, float floor, float ceiling) {
    Checks.require(
        floor <= least && least <= most && most <= ceiling,
        "limits are a least and a most, from " + floor + " to " + ceiling);
    return new float[] {least, most};
  }
}
