package dev.reprise;

import java.nio.charset.StandardCharsets;

/** Text crosses JNI as standard UTF-8, since JNI's own variant mangles emoji. */
final class Utf8 {
  private Utf8() {}

  static byte[] encode(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }

  /** For a C string, which a NUL would cut short. */
  static byte[] encodeName(String name) {
    Checks.require(name.indexOf('\0') < 0, "a name or a path must not contain U+0000");
    return encode(name);
  }

  static String decode(byte[] bytes) {
    return new String(bytes, StandardCharsets.UTF_8);
  }
}
