package dev.reprise.content;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** One file of the avatar: a skeleton in a T-pose, with a skin or with animations. */
final class Figure {
  private record Joint(String name, int parent, double x, double y) {}

  private static final List<Joint> JOINTS =
      List.of(
          new Joint("Hips", -1, 0, 0.72),
          new Joint("Spine", 0, 0, 0.84),
          new Joint("Head", 1, 0, 1.24),
          new Joint("LeftArm", 1, 0.2, 1.15),
          new Joint("LeftForeArm", 3, 0.44, 1.15),
          new Joint("RightArm", 1, -0.2, 1.15),
          new Joint("RightForeArm", 5, -0.44, 1.15),
          new Joint("LeftUpLeg", 0, 0.09, 0.68),
          new Joint("LeftFoot", 7, 0.09, 0.06),
          new Joint("RightUpLeg", 0, -0.09, 0.68),
          new Joint("RightFoot", 9, -0.09, 0.06));

  final Glb glb = new Glb();
  private final List<String> primitives = new ArrayList<>();
  private final List<String> morphing = new ArrayList<>();
  private final List<String> samplers = new ArrayList<>();
  private final List<String> channels = new ArrayList<>();

  /** Animations often come from a taller rig, whose names have a prefix. */
  Figure(double scale, String prefix) {
    for (Joint joint : JOINTS) {
      Joint above = joint.parent < 0 ? new Joint("", -1, 0, 0) : JOINTS.get(joint.parent);
      List<Integer> children =
          IntStream.range(0, JOINTS.size())
              .filter(i -> JOINTS.get(i).parent == indexOf(joint.name))
              .boxed()
              .toList();
      double[] offset = {scale * (joint.x - above.x), scale * (joint.y - above.y), 0};
      glb.add(
          "nodes",
          "'name':'%s','translation':%s%s"
              .formatted(
                  prefix + joint.name,
                  Arrays.toString(offset),
                  children.isEmpty() ? "" : ",'children':" + children));
    }
  }

  /** A joint whose name starts with "Left" gets its twin too. */
  void cover(String joint, Shape shape, int material) {
    primitives.add("{" + shape.primitive(glb, material, indexOf(joint)) + "}");
    if (joint.startsWith("Left")) cover(joint.replace("Left", "Right"), shape.mirrored(), material);
  }

  void addMouth(Shape shut, Shape open, int material) {
    double[] moves = open.positions();
    double[] start = shut.positions();
    Arrays.setAll(moves, i -> moves[i] - start[i]);
    String target = ",'targets':[{'POSITION':" + glb.floats(3, moves) + "}]";
    morphing.add("{" + shut.primitive(glb, material, indexOf("Head")) + target + "}");
  }

  /** Turns a joint about Z, through angles that are spread evenly over the time. */
  void turn(String joint, double seconds, double... degrees) {
    double[] times = new double[degrees.length];
    double[] turns = new double[4 * degrees.length];
    for (int i = 0; i < degrees.length; i++) {
      times[i] = seconds * i / (degrees.length - 1);
      turns[4 * i + 2] = Math.sin(Math.toRadians(degrees[i]) / 2);
      turns[4 * i + 3] = Math.cos(Math.toRadians(degrees[i]) / 2);
    }
    channels.add(
        "{'sampler':%s,'target':{'node':%s,'path':'rotation'}}"
            .formatted(samplers.size(), indexOf(joint)));
    samplers.add("{'input':" + glb.floats(1, times) + ",'output':" + glb.floats(4, turns) + "}");
  }

  /** Makes an animation of the turns since the last. */
  void endAnimation(String name) {
    glb.add(
        "animations", "'name':'" + name + "','samplers':" + samplers + ",'channels':" + channels);
    samplers.clear();
    channels.clear();
  }

  void write(Path file) throws IOException {
    List<Integer> roots = new ArrayList<>(List.of(0));
    if (!primitives.isEmpty()) {
      addSkin();
      roots.add(addMesh("Skin", "'primitives':" + primitives));
    }
    if (!morphing.isEmpty()) {
      roots.add(
          addMesh("Mouth", "'extras':{'targetNames':['mouthOpen']},'primitives':" + morphing));
    }
    glb.write(file, roots, "");
  }

  private int addMesh(String name, String mesh) {
    return glb.add("nodes", "'name':'" + name + "','skin':0,'mesh':" + glb.add("meshes", mesh));
  }

  private void addSkin() {
    double[] inverses = new double[16 * JOINTS.size()];
    for (int i = 0; i < JOINTS.size(); i++) {
      for (int axis = 0; axis < 4; axis++) inverses[16 * i + 5 * axis] = 1;
      inverses[16 * i + 12] = -JOINTS.get(i).x;
      inverses[16 * i + 13] = -JOINTS.get(i).y;
    }
    List<Integer> all = IntStream.range(0, JOINTS.size()).boxed().toList();
    glb.add("skins", "'joints':" + all + ",'inverseBindMatrices':" + glb.floats(16, inverses));
  }

  private static int indexOf(String joint) {
    return JOINTS.stream().map(Joint::name).toList().indexOf(joint);
  }
}
