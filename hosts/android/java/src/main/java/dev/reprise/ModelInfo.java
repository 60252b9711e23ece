package dev.reprise;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** What a model offers. Something that has no name in its file is named by its index there. */
public final class ModelInfo {
  public final List<String> animations;
  public final List<String> morphs;
  public final List<String> materials;
  public final int cameraCount;
  private final float[] bounds;

  ModelInfo(long engine, int view) {
    animations = names(engine, view, 0);
    morphs = names(engine, view, 1);
    materials = names(engine, view, 2);
    float[] values = new float[7];
    Native.getModelInfo(engine, view, values);
    bounds = Arrays.copyOf(values, 6);
    cameraCount = (int) values[6];
  }

  /** Of the rest pose, in metres: the least x, y and z, and then the greatest. */
  public float[] getBounds() {
    return bounds.clone();
  }

  private static List<String> names(long engine, int view, int list) {
    List<String> names = new ArrayList<>();
    for (byte[] name; (name = Native.getName(engine, view, list, names.size())) != null; ) {
      names.add(Utf8.decode(name));
    }
    return Collections.unmodifiableList(names);
  }
}
