package dev.reprise;

/** The nearest point of a model under a point of the view. */
public final class Hit {
  static final class Struct extends CStruct<Struct> {
    float distance;
    float[] position = new float[3];
    String node = "";
    String material = "";
  }

  public final String node;
  public final String material;

  /** In the model's space, in metres. */
  public final float x, y, z;

  /** From the camera. */
  public final float distance;

  Hit(Struct hit) {
    node = hit.node;
    material = hit.material;
    x = hit.position[0];
    y = hit.position[1];
    z = hit.position[2];
    distance = hit.distance;
  }
}
