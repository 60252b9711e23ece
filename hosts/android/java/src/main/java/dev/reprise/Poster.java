package dev.reprise;

import android.graphics.drawable.Drawable;
import android.view.View;
import android.view.ViewGroup;
import android.widget.ImageView;
import org.jspecify.annotations.Nullable;

/** A picture over a view's surface, until that shows the whole model. Main thread. */
final class Poster {
  private final ViewGroup parent;
  private @Nullable ImageView image;

  Poster(ViewGroup parent) {
    this.parent = parent;
  }

  void set(@Nullable Drawable picture, boolean shown) {
    if (image != null) parent.removeView(image);
    image = null;
    if (picture == null) return;
    image = new ImageView(parent.getContext());
    image.setScaleType(ImageView.ScaleType.CENTER_CROP);
    image.setImageDrawable(picture);
    image.setImportantForAccessibility(View.IMPORTANT_FOR_ACCESSIBILITY_NO);
    parent.addView(image, 1); // Between the surface and the app's children.
    setShown(shown);
  }

  void setShown(boolean shown) {
    if (image != null) image.setVisibility(shown ? View.VISIBLE : View.INVISIBLE);
  }
}
