package dev.reprise;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** What a model offers. Something that has no name in its file is named by its index there. */
public final class ModelInfo {
  static final class Struct extends CStruct<Struct> {
    int animations;
    int morphs;
    int materials;
    int cameras;
    float[] min = new float[3];
    float[] max = new float[3];
    int variants;
    int warnings;
    int is_package;
  }

  static final int LIST_ANIMATIONS = 0;
  private static final int LIST_MORPHS = 1;
  private static final int LIST_MATERIALS = 2;
  private static final int LIST_VARIANTS = 3;
  private static final int LIST_WARNINGS = 4;

  public final List<String> animations;
  public final List<String> morphs;
  public final List<String> materials;
  public final List<String> variants;

  /** What the file has that is not shown, each in one line. */
  public final List<String> warnings;

  public final int cameraCount;

  /** It is a Lua package and no model, so the rest is empty. */
  public final boolean isPackage;

  private final Struct struct;
  private final float[] durations;

  /** Empty with a game of the app's own. */
  ModelInfo(NativeView view) {
    struct =
        view.engine.runsViewer
            ? Native.reprise_get_model_info(view.engine.handle, view.id)
            : new Struct();
    animations = names(view, LIST_ANIMATIONS, struct.animations);
    morphs = names(view, LIST_MORPHS, struct.morphs);
    materials = names(view, LIST_MATERIALS, struct.materials);
    variants = names(view, LIST_VARIANTS, struct.variants);
    warnings = names(view, LIST_WARNINGS, struct.warnings);
    cameraCount = struct.cameras;
    isPackage = struct.is_package != 0;
    durations = new float[struct.animations];
    for (int i = 0; i < durations.length; i++) {
      durations[i] = Native.reprise_get_duration(view.engine.handle, view.id, i);
    }
  }

  /** In seconds, of one of {@link #animations}. */
  public float getDuration(String animation) {
    int index = animations.indexOf(animation);
    Checks.require(index >= 0, "the model has no animation named " + animation);
    return durations[index];
  }

  /** Of the rest pose, in metres: the least x, y and z, and then the greatest. */
  public float[] getBounds() {
    float[] bounds = new float[6];
    System.arraycopy(struct.min, 0, bounds, 0, 3);
    System.arraycopy(struct.max, 0, bounds, 3, 3);
    return bounds;
  }

  private static List<String> names(NativeView view, int list, int count) {
    List<String> names = new ArrayList<>();
    for (int i = 0; i < count; i++)
      names.add(Native.get_name(view.engine.handle, view.id, list, i));
    return Collections.unmodifiableList(names);
  }
}
