package dev.reprise;

/**
 * Factors to change in a material, whose textures multiply them. Immutable: each {@code with}
 * method returns a changed copy.
 */
public final class MaterialFactors {
  /** Changes nothing. */
  public static final MaterialFactors NONE = new MaterialFactors(0, 0, 0, 0, 0);

  private static final int BASE_COLOR = 1;
  private static final int EMISSIVE = 2;
  private static final int METALLIC = 4;
  private static final int ROUGHNESS = 8;

  private final int fields;
  private final int baseColor;
  private final int emissive;
  private final float metallic;
  private final float roughness;

  private MaterialFactors(
      int fields, int baseColor, int emissive, float metallic, float roughness) {
    this.fields = fields;
    this.baseColor = baseColor;
    this.emissive = emissive;
    this.metallic = metallic;
    this.roughness = roughness;
  }

  public MaterialFactors withBaseColor(int color) {
    return new MaterialFactors(fields | BASE_COLOR, color, emissive, metallic, roughness);
  }

  public MaterialFactors withEmissive(int color) {
    return new MaterialFactors(fields | EMISSIVE, baseColor, color, metallic, roughness);
  }

  public MaterialFactors withMetallic(float value) {
    Checks.require(value >= 0 && value <= 1, "metallic is from 0 to 1");
    return new MaterialFactors(fields | METALLIC, baseColor, emissive, value, roughness);
  }

  public MaterialFactors withRoughness(float value) {
    Checks.require(value >= 0 && value <= 1, "roughness is from 0 to 1");
    return new MaterialFactors(fields | ROUGHNESS, baseColor, emissive, metallic, value);
  }

  /** These factors, and those of {@code earlier} that these leave alone. */
  MaterialFactors over(MaterialFactors earlier) {
    return new MaterialFactors(
        fields | earlier.fields,
        (fields & BASE_COLOR) != 0 ? baseColor : earlier.baseColor,
        (fields & EMISSIVE) != 0 ? emissive : earlier.emissive,
        (fields & METALLIC) != 0 ? metallic : earlier.metallic,
        (fields & ROUGHNESS) != 0 ? roughness : earlier.roughness);
  }

  int applyTo(long engine, int view, byte[] name) {
    return Native.setMaterial(engine, view, name, fields, baseColor, emissive, metallic, roughness);
  }
}
