package dev.reprise;

/**
 * Factors to change in a material, whose textures multiply them. Immutable: each {@code with}
 * method returns a changed copy.
 */
public final class MaterialFactors {
  static final class Struct extends CStruct<Struct> {
    int fields;
    int base_color;
    int emissive;
    float metallic;
    float roughness;
  }

  /** Changes nothing. */
  public static final MaterialFactors NONE = new MaterialFactors(new Struct());

  private static final int BASE_COLOR = 1;
  private static final int EMISSIVE = 2;
  private static final int METALLIC = 4;
  private static final int ROUGHNESS = 8;

  final Struct struct;

  private MaterialFactors(Struct struct) {
    this.struct = struct;
  }

  public MaterialFactors withBaseColor(int color) {
    Struct next = struct.copy();
    next.fields |= BASE_COLOR;
    next.base_color = color;
    return new MaterialFactors(next);
  }

  public MaterialFactors withEmissive(int color) {
    Struct next = struct.copy();
    next.fields |= EMISSIVE;
    next.emissive = color;
    return new MaterialFactors(next);
  }

  public MaterialFactors withMetallic(float value) {
    Checks.require(value >= 0 && value <= 1, "metallic is from 0 to 1");
    Struct next = struct.copy();
    next.fields |= METALLIC;
    next.metallic = value;
    return new MaterialFactors(next);
  }

  public MaterialFactors withRoughness(float value) {
    Checks.require(value >= 0 && value <= 1, "roughness is from 0 to 1");
    Struct next = struct.copy();
    next.fields |= ROUGHNESS;
    next.roughness = value;
    return new MaterialFactors(next);
  }
}
