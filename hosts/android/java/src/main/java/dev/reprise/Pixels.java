package dev.reprise;

import android.graphics.Bitmap;
import android.graphics.ColorSpace;
import android.os.Build;
import java.nio.ByteBuffer;

final class Pixels {
  private Pixels() {}

  /** A direct buffer of 8-bit sRGB, from a bitmap of any format and colour space. */
  static ByteBuffer premultipliedRgba(Bitmap bitmap) {
    boolean onGpu = Build.VERSION.SDK_INT >= 26 && bitmap.getConfig() == Bitmap.Config.HARDWARE;
    Bitmap readable = onGpu ? bitmap.copy(Bitmap.Config.ARGB_8888, false) : bitmap;
    if (readable == null) throw new OutOfMemoryError();
    int width = readable.getWidth();
    ByteBuffer bytes = ByteBuffer.allocateDirect(4 * width * readable.getHeight());
    if (isAsNeeded(readable)) {
      readable.copyPixelsToBuffer(bytes);
      return bytes;
    }
    int[] row = new int[width];
    for (int y = 0; y < readable.getHeight(); y++) {
      readable.getPixels(row, 0, width, 0, y, width, 1);
      for (int argb : row) {
        int alpha = argb >>> 24;
        for (int shift = 16; shift >= 0; shift -= 8) {
          bytes.put((byte) (((argb >> shift & 255) * alpha + 127) / 255));
        }
        bytes.put((byte) alpha);
      }
    }
    return bytes;
  }

  private static boolean isAsNeeded(Bitmap bitmap) {
    if (Build.VERSION.SDK_INT >= 26) {
      ColorSpace space = bitmap.getColorSpace();
      if (space == null || !space.isSrgb()) return false;
    }
    return bitmap.getConfig() == Bitmap.Config.ARGB_8888
        && (bitmap.isPremultiplied() || !bitmap.hasAlpha())
        && bitmap.getRowBytes() == 4 * bitmap.getWidth();
  }
}
