package dev.reprise;

/** How a view is lit. Immutable: each {@code with} method returns a changed copy. */
public final class ViewLight {
  static final class Struct extends CStruct<Struct> {
    float[] direction = new float[3];
    int color;
    float lux;
    float ambient = 1;
    float exposure = 1;
    int casts_shadow;
  }

  /** The built-in environment, and a light from the camera's side unless the model has its own. */
  public static final ViewLight DEFAULT = new ViewLight(new Struct());

  final Struct struct;

  private ViewLight(Struct struct) {
    this.struct = struct;
  }

  /** Replaces the light from the camera's side by one that shines along x, y, z. 3 lux is usual. */
  public ViewLight withSun(float x, float y, float z, int color, float lux) {
    Checks.require(x != 0 || y != 0 || z != 0, "the direction must not be zero");
    Struct next = struct.copy();
    next.direction = Checks.vector(x, y, z);
    next.color = color;
    next.lux = Checks.notNegative(lux, "lux");
    return new ViewLight(next);
  }

  /** Whether the light of {@link #withSun} casts one. */
  public ViewLight withShadow(boolean casts) {
    Struct next = struct.copy();
    next.casts_shadow = casts ? 1 : 0;
    return new ViewLight(next);
  }

  /** Of the environment; 1 is usual. */
  public ViewLight withAmbient(float intensity) {
    Struct next = struct.copy();
    next.ambient = Checks.notNegative(intensity, "intensity");
    return new ViewLight(next);
  }

  public ViewLight withExposure(float exposure) {
    Struct next = struct.copy();
    next.exposure = Checks.positive(exposure, "exposure");
    return new ViewLight(next);
  }
}
