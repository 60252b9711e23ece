package dev.reprise;

/** The nearest point of a model under a point of the view. */
public final class Hit {
  public final String node;
  public final String material;

  /** In the model's space, in metres. */
  public final float x, y, z;

  /** From the camera. */
  public final float distance;

  Hit(String nodeAndMaterial, float[] numbers) {
    int separator = nodeAndMaterial.indexOf('\0');
    node = nodeAndMaterial.substring(0, separator);
    material = nodeAndMaterial.substring(separator + 1);
    x = numbers[0];
    y = numbers[1];
    z = numbers[2];
    distance = numbers[3];
  }
}
