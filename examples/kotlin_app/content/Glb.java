package dev.reprise.content;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes a binary glTF file. In the JSON that it is given, ' stands for ". */
final class Glb {
  private final Map<String, List<String>> lists = new LinkedHashMap<>();
  private final ByteArrayOutputStream data = new ByteArrayOutputStream();

  /** Adds an object to a top-level list, and returns its index. */
  int add(String list, String members) {
    List<String> items = lists.computeIfAbsent(list, name -> new ArrayList<>());
    items.add("{" + members + "}");
    return items.size() - 1;
  }

  int material(int rgb, String name, double metallic, double roughness) {
    double[] color = {linear(rgb >> 16), linear(rgb >> 8), linear(rgb), 1};
    return add(
        "materials",
        "'name':'%s','pbrMetallicRoughness':{'baseColorFactor':%s,'metallicFactor':%s,'roughnessFactor':%s}"
            .formatted(name, Arrays.toString(color), metallic, roughness));
  }

  /** Returns an accessor of floats, with so many to an element. */
  int floats(int width, double... values) {
    byte[] bytes = new byte[4 * values.length];
    ByteBuffer out = wrap(bytes);
    float[] least = new float[width];
    float[] most = new float[width];
    for (int i = 0; i < values.length; i++) {
      float value = (float) values[i];
      out.putFloat(value);
      least[i % width] = i < width ? value : Math.min(least[i % width], value);
      most[i % width] = i < width ? value : Math.max(most[i % width], value);
    }
    String bounds = ",'min':" + Arrays.toString(least) + ",'max':" + Arrays.toString(most);
    return accessor(bytes, 5126, width, values.length, bounds);
  }

  int shorts(int width, int... values) {
    byte[] bytes = new byte[2 * values.length];
    ByteBuffer out = wrap(bytes);
    for (int value : values) out.putShort((short) value);
    return accessor(bytes, 5123, width, values.length, "");
  }

  /** {@code more} has further top-level members, each after a comma. */
  void write(Path file, List<Integer> roots, String more) throws IOException {
    add("scenes", "'nodes':" + roots);
    add("buffers", "'byteLength':" + data.size());
    StringBuilder json = new StringBuilder("{'asset':{'version':'2.0'},'scene':0" + more);
    lists.forEach((name, items) -> json.append(",'").append(name).append("':").append(items));
    json.append('}');
    while (json.length() % 4 != 0) json.append(' ');
    byte[] text = json.toString().replace('\'', '"').getBytes(UTF_8);
    byte[] whole = new byte[28 + text.length + data.size()];
    ByteBuffer glb = wrap(whole);
    glb.put("glTF".getBytes(UTF_8)).putInt(2).putInt(glb.capacity());
    glb.putInt(text.length).put("JSON".getBytes(UTF_8)).put(text);
    glb.putInt(data.size()).put("BIN\0".getBytes(UTF_8)).put(data.toByteArray());
    Files.write(file, whole);
  }

  static ByteBuffer wrap(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private int accessor(byte[] bytes, int component, int width, int numbers, String more) {
    int view =
        add(
            "bufferViews",
            "'buffer':0,'byteOffset':" + data.size() + ",'byteLength':" + bytes.length);
    data.writeBytes(Arrays.copyOf(bytes, (bytes.length + 3) / 4 * 4));
    String type = width == 1 ? "SCALAR" : width == 16 ? "MAT4" : "VEC" + width;
    return add(
        "accessors",
        "'bufferView':%s,'componentType':%s,'type':'%s','count':%s%s"
            .formatted(view, component, type, numbers / width, more));
  }

  private static double linear(int channel) {
    return Math.pow(((channel & 255) / 255.0 + 0.055) / 1.055, 2.4);
  }
}
