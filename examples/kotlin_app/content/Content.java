package dev.reprise.content;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Writes the app's models and its sound into the folder that it is given. */
public final class Content {
  private static final Shape CHEST = new Shape(0, 1.01, 0, 0.18, 0.22, 0.1, 0.5);
  private static final Shape HIPS = new Shape(0, 0.74, 0, 0.165, 0.09, 0.09, 0.5);
  private static final Shape ARM = new Shape(0.31, 1.15, 0, 0.16, 0.045, 0.045, 0.6);
  private static final Shape FOREARM = new Shape(0.56, 1.15, 0, 0.15, 0.04, 0.04, 0.6);
  private static final Shape LEG = new Shape(0.09, 0.4, 0, 0.06, 0.33, 0.06, 0.5);

  private Content() {}

  public static void main(String[] arguments) throws IOException {
    Path folder = Files.createDirectories(Path.of(arguments[0]));
    writeBox(folder.resolve("box.glb"));
    writeBody(folder.resolve("body.glb"));
    writeClothes(folder);
    writeMoves(folder.resolve("moves.glb"));
    writeVoice(folder.resolve("hello.wav"));
  }

  private static void writeBox(Path file) throws IOException {
    Glb glb = new Glb();
    int navy = glb.material(0x1F3A6B, "Navy", 0, 0.35);
    glb.material(0xE2614B, "Coral", 0, 0.35);
    glb.material(0x7FA27A, "Sage", 0, 0.35);
    int brass = glb.material(0xE8B95A, "Brass", 1, 0.25);
    int velvet = glb.material(0xA6A4A2, "Velvet", 0, 0.9);
    String variants =
        ",'extensions':{'KHR_materials_variants':{'mappings':[{'material':0,'variants':[0]},"
            + "{'material':1,'variants':[1]},{'material':2,'variants':[2]}]}}";
    String base = new Shape(0, 0.04, 0, 0.1, 0.04, 0.07, 0.2).primitive(glb, navy, -1);
    String cushion = new Shape(0, 0.074, 0, 0.088, 0.01, 0.058, 0.4).primitive(glb, velvet, -1);
    String lid = new Shape(0, 0.012, 0.07, 0.102, 0.014, 0.072, 0.25).primitive(glb, navy, -1);
    String clasp = new Shape(0, 0, 0.004, 0.012, 0.016, 0.004, 0.6).primitive(glb, brass, -1);
    glb.add("meshes", "'primitives':[{" + base + variants + "},{" + cushion + "}]");
    glb.add("meshes", "'primitives':[{" + lid + variants + "}]");
    glb.add("meshes", "'primitives':[{" + clasp + "}]");
    glb.add("nodes", "'name':'Base','mesh':0,'children':[1]");
    glb.add("nodes", "'name':'Lid','mesh':1,'translation':[0,0.08,-0.07],'children':[2]");
    glb.add("nodes", "'name':'Clasp','mesh':2,'translation':[0,0.002,0.143]");
    int times = glb.floats(1, 0, 1.2);
    int turns = glb.floats(4, 0, 0, 0, 1, -Math.sin(0.45), 0, 0, Math.cos(0.45));
    glb.add(
        "animations",
        "'name':'Open','samplers':[{'input':%s,'output':%s}],".formatted(times, turns)
            + "'channels':[{'sampler':0,'target':{'node':1,'path':'rotation'}}]");
    glb.write(
        file,
        List.of(0),
        ",'extensionsUsed':['KHR_materials_variants'],'extensions':{'KHR_materials_variants':"
            + "{'variants':[{'name':'Navy'},{'name':'Coral'},{'name':'Sage'}]}}");
  }

  private static void writeBody(Path file) throws IOException {
    Figure body = new Figure(1, "");
    int skin = body.glb.material(0xC98F68, "Skin", 0, 0.7);
    int dark = body.glb.material(0x2A1A18, "Dark", 0, 0.4);
    body.cover("Hips", HIPS, skin);
    body.cover("Spine", CHEST, skin);
    body.cover("Head", new Shape(0, 1.39, 0, 0.14, 0.15, 0.13, 0.75), skin);
    Shape eye = new Shape(0.05, 1.42, 0.122, 0.014, 0.02, 0.01, 1);
    body.cover("Head", eye, dark);
    body.cover("Head", eye.mirrored(), dark);
    body.cover("LeftArm", ARM, skin);
    body.cover("LeftForeArm", FOREARM, skin);
    body.cover("LeftUpLeg", LEG, skin);
    body.cover("LeftFoot", new Shape(0.09, 0.04, 0.035, 0.06, 0.04, 0.11, 0.6), dark);
    body.addMouth(
        new Shape(0, 1.335, 0.12, 0.04, 0.005, 0.012, 1),
        new Shape(0, 1.33, 0.118, 0.034, 0.03, 0.016, 1),
        dark);
    body.write(file);
  }

  private static void writeClothes(Path folder) throws IOException {
    Figure jumper = new Figure(1, "");
    int wool = jumper.glb.material(0xD8452F, "Wool", 0, 0.95);
    jumper.cover("Spine", CHEST.grown(0.016), wool);
    jumper.cover("LeftArm", ARM.grown(0.012), wool);
    jumper.cover("LeftForeArm", new Shape(0.52, 1.15, 0, 0.12, 0.052, 0.052, 0.4), wool);
    jumper.write(folder.resolve("jumper.glb"));

    Figure vest = new Figure(1, "");
    vest.cover("Spine", CHEST.grown(0.016), vest.glb.material(0x2E9E5B, "Cotton", 0, 0.8));
    vest.write(folder.resolve("vest.glb"));

    Figure trousers = new Figure(1, "");
    int denim = trousers.glb.material(0x2B4C9B, "Denim", 0, 0.85);
    trousers.cover("Hips", HIPS.grown(0.012), denim);
    trousers.cover("LeftUpLeg", LEG.grown(0.012), denim);
    trousers.write(folder.resolve("trousers.glb"));

    Glb hat = new Glb();
    int straw = hat.material(0xE6C84F, "Straw", 0, 0.8);
    String brim = new Shape(0, 0, 0, 0.21, 0.012, 0.2, 1).primitive(hat, straw, -1);
    String crown = new Shape(0, 0.04, 0, 0.125, 0.055, 0.12, 0.8).primitive(hat, straw, -1);
    hat.add("meshes", "'primitives':[{" + brim + "},{" + crown + "}]");
    hat.write(folder.resolve("hat.glb"), List.of(hat.add("nodes", "'name':'Hat','mesh':0")), "");
  }

  private static void writeMoves(Path file) throws IOException {
    Figure moves = new Figure(1.3, "rig:");
    moves.turn("Spine", 3, -1.5, 1.5, -1.5);
    moves.turn("LeftArm", 3, -72, -68, -72);
    moves.turn("RightArm", 3, 72, 68, 72);
    moves.endAnimation("Idle");
    moves.turn("Head", 1.4, 0, -8, -8, 0);
    moves.turn("LeftArm", 1.4, -70, -70);
    moves.turn("RightArm", 1.4, 40, -15, -15, -15, -15);
    moves.turn("RightForeArm", 1.4, 0, -80, -40, -80, -40, -80, -60);
    moves.endAnimation("Wave");
    moves.write(file);
  }

  // Two hummed syllables, the second of which falls.
  private static void writeVoice(Path file) throws IOException {
    int rate = 22050;
    int frames = rate * 9 / 10;
    byte[] whole = new byte[44 + 2 * frames];
    ByteBuffer wav = Glb.wrap(whole);
    wav.put("RIFF".getBytes(UTF_8)).putInt(36 + 2 * frames).put("WAVEfmt ".getBytes(UTF_8));
    wav.putInt(16).putShort((short) 1).putShort((short) 1).putInt(rate).putInt(2 * rate);
    wav.putShort((short) 2).putShort((short) 16).put("data".getBytes(UTF_8)).putInt(2 * frames);
    double phase = 0;
    for (int i = 0; i < frames; i++) {
      double time = (double) i / rate;
      boolean first = time < 0.3;
      phase += 2 * Math.PI * (first ? 260 : 310 - 120 * (time - 0.3)) / rate;
      double level = Math.sin(Math.PI * (first ? time / 0.3 : (time - 0.3) / 0.6));
      double voice = Math.sin(phase) + 0.5 * Math.sin(2 * phase) + 0.25 * Math.sin(3 * phase);
      wav.putShort((short) (8000 * level * voice));
    }
    Files.write(file, whole);
  }
}
