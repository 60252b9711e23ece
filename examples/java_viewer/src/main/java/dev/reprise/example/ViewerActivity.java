package dev.reprise.example;

import android.app.Activity;
import android.os.Bundle;
import dev.reprise.Playback;
import dev.reprise.RepriseView;
import dev.reprise.ViewCamera;

/** A fox that runs, and looks around once it is tapped. */
public class ViewerActivity extends Activity {
  @Override
  protected void onCreate(Bundle savedState) {
    super.onCreate(savedState);
    RepriseView view = new RepriseView(this);
    view.loadAsset("Fox.glb");
    view.playAnimation("Run");
    view.setCamera(ViewCamera.DEFAULT.withAngles(60, 15));
    view.setOnTapListener(
        hit -> {
          if (hit != null) view.playAnimation("Survey", Playback.LOOP.withFade(0.3f));
        });
    setContentView(view);
  }
}
