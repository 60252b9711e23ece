package dev.reprise.content;

import java.util.stream.IntStream;

/**
 * A box with round corners, by its middle and half its size. A roundness of 1 is an ellipsoid, and
 * one near 0 has sharp edges.
 */
record Shape(double x, double y, double z, double wide, double high, double deep, double round) {
  private static final int ROWS = 16;
  private static final int COLUMNS = 32;
  static final int VERTICES = (ROWS + 1) * (COLUMNS + 1);

  Shape grown(double by) {
    return new Shape(x, y, z, wide + by, high + by, deep + by, round);
  }

  Shape mirrored() {
    return new Shape(-x, y, z, wide, high, deep, round);
  }

  /** A primitive's members. Unless {@code joint} is negative, that one moves all of it. */
  String primitive(Glb glb, int material, int joint) {
    int[] indices = new int[6 * ROWS * COLUMNS];
    for (int quad = 0; quad < ROWS * COLUMNS; quad++) {
      int low = quad / COLUMNS * (COLUMNS + 1) + quad % COLUMNS;
      int top = low + COLUMNS + 1;
      System.arraycopy(
          new int[] {low, low + 1, top + 1, low, top + 1, top}, 0, indices, 6 * quad, 6);
    }
    String attributes =
        "'POSITION':" + glb.floats(3, positions()) + ",'NORMAL':" + glb.floats(3, normals());
    if (joint >= 0) {
      int[] firsts = IntStream.range(0, 4 * VERTICES).map(i -> i % 4 == 0 ? 1 : 0).toArray();
      attributes +=
          ",'JOINTS_0':" + glb.shorts(4, IntStream.of(firsts).map(is -> is * joint).toArray());
      attributes +=
          ",'WEIGHTS_0':" + glb.floats(4, IntStream.of(firsts).asDoubleStream().toArray());
    }
    return "'attributes':{%s},'indices':%s,'material':%s"
        .formatted(attributes, glb.shorts(1, indices), material);
  }

  double[] positions() {
    double[] values = new double[3 * VERTICES];
    for (int i = 0; i < VERTICES; i++) {
      double[] unit = onSurface(i, round);
      values[3 * i] = x + wide * unit[0];
      values[3 * i + 1] = y + high * unit[1];
      values[3 * i + 2] = z + deep * unit[2];
    }
    return values;
  }

  private double[] normals() {
    double[] values = new double[3 * VERTICES];
    for (int i = 0; i < VERTICES; i++) {
      double[] dual = onSurface(i, 2 - round);
      double[] normal = {dual[0] / wide, dual[1] / high, dual[2] / deep};
      double length = Math.hypot(Math.hypot(normal[0], normal[1]), normal[2]);
      for (int axis = 0; axis < 3; axis++) values[3 * i + axis] = normal[axis] / length;
    }
    return values;
  }

  // A superellipsoid's.
  private static double[] onSurface(int vertex, double power) {
    int row = vertex / (COLUMNS + 1);
    double latitude = Math.PI * ((double) row / ROWS - 0.5);
    double longitude = 2 * Math.PI * (vertex % (COLUMNS + 1)) / COLUMNS;
    double ring = signedPower(Math.cos(latitude), power);
    return new double[] {
      ring * signedPower(Math.sin(longitude), power),
      signedPower(Math.sin(latitude), power),
      ring * signedPower(Math.cos(longitude), power)
    };
  }

  private static double signedPower(double value, double power) {
    return Math.abs(value) < 1e-9 ? 0 : Math.copySign(Math.pow(Math.abs(value), power), value);
  }
}
