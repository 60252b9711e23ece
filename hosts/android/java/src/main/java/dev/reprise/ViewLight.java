package dev.reprise;

/** How a view is lit. Immutable: each {@code with} method returns a changed copy. */
public final class ViewLight {
  /** The built-in environment, and a light from the camera's side unless the model has its own. */
  public static final ViewLight DEFAULT = new ViewLight(0, new float[] {0, 0, 0, 0, 1, 1});

  // The floats of reprise_light.
  private static final int DIRECTION = 0;
  private static final int AMBIENT = 4;
  private static final int EXPOSURE = 5;

  private final int color;
  private final float[] values;

  private ViewLight(int color, float[] values) {
    this.color = color;
    this.values = values;
  }

  /** Replaces the light from the camera's side by one that shines along x, y, z. 3 lux is usual. */
  public ViewLight withSun(float x, float y, float z, int color, float lux) {
    Checks.require(x != 0 || y != 0 || z != 0, "the direction must not be zero");
    return with(
        color,
        DIRECTION,
        Checks.finite(x, "x"),
        Checks.finite(y, "y"),
        Checks.finite(z, "z"),
        Checks.notNegative(lux, "lux"));
  }

  /** Of the built-in environment; 1 is usual. */
  public ViewLight withAmbient(float intensity) {
    return with(color, AMBIENT, Checks.notNegative(intensity, "intensity"));
  }

  public ViewLight withExposure(float exposure) {
    return with(color, EXPOSURE, Checks.positive(exposure, "exposure"));
  }

  int applyTo(long engine, int view) {
    return Native.setLight(engine, view, color, values);
  }

  private ViewLight with(int newColor, int first, float... changed) {
    float[] copy = values.clone();
    System.arraycopy(changed, 0, copy, first, changed.length);
    return new ViewLight(newColor, copy);
  }
}
