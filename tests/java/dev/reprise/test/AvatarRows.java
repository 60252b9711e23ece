package dev.reprise.test;

import android.view.ViewGroup;
import dev.reprise.RepriseView;
import java.io.File;

/** What the adapter in examples/kotlin_views does. */
final class AvatarRows {
  private AvatarRows() {}

  static RepriseView create(ViewGroup list) {
    RepriseView row = new RepriseView(list.getContext());
    row.setSurfaceType(RepriseView.SurfaceType.TEXTURE_VIEW, false);
    row.setLayoutParams(new ViewGroup.LayoutParams(ViewGroup.LayoutParams.MATCH_PARENT, 400));
    return row;
  }

  static void bind(RepriseView row, File avatar) {
    row.clearModel(); // Or the old one would stay until the new one has loaded.
    row.loadFile(avatar);
    row.playAnimation("Walk");
  }
}
