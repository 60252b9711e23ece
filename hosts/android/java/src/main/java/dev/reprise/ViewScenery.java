package dev.reprise;

/** What surrounds the model. Immutable: each {@code with} method returns a changed copy. */
public final class ViewScenery {
  static final class Struct extends CStruct<Struct> {
    int flags;
    float rotation_degrees;
    float ground_shadow;
    int fog_color;
    float fog_density;
    float fog_start;
  }

  private static final int SKY = 1;
  private static final int NO_SHADOWS = 2;

  /** A plain background, the shadows of lights that cast them, and no fog. */
  public static final ViewScenery DEFAULT = new ViewScenery(new Struct());

  final Struct struct;

  private ViewScenery(Struct struct) {
    this.struct = struct;
  }

  /** Shows the environment in place of the background. */
  public ViewScenery withSky(boolean shown) {
    return withFlag(SKY, shown);
  }

  /** False turns off those of lights, and that on the ground. */
  public ViewScenery withShadows(boolean drawn) {
    return withFlag(NO_SHADOWS, !drawn);
  }

  /** Of the environment, about +Y. */
  public ViewScenery withRotation(float degrees) {
    Struct next = struct.copy();
    next.rotation_degrees = Checks.finite(degrees, "degrees");
    return new ViewScenery(next);
  }

  /** A soft shadow under the model, from 0 to 1. It also shows in a transparent view. */
  public ViewScenery withGroundShadow(float darkness) {
    Checks.require(darkness >= 0 && darkness <= 1, "darkness must be from 0 to 1");
    Struct next = struct.copy();
    next.ground_shadow = darkness;
    return new ViewScenery(next);
  }

  /** Past {@code start}, each metre from the camera hides {@code density} of what is left. */
  public ViewScenery withFog(int color, float density, float start) {
    Struct next = struct.copy();
    next.fog_color = color;
    next.fog_density = Checks.notNegative(density, "density");
    next.fog_start = Checks.notNegative(start, "start");
    return new ViewScenery(next);
  }

  private ViewScenery withFlag(int flag, boolean set) {
    Struct next = struct.copy();
    next.flags = set ? next.flags | flag : next.flags & ~flag;
    return new ViewScenery(next);
  }
}
