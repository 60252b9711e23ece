package dev.reprise.showroom

import android.os.Bundle
import android.widget.Button
import dev.reprise.*

class ProductActivity : Page("Navy") {
  override fun onCreate(savedState: Bundle?) {
    super.onCreate(savedState)
    view.contentDescription = "A jewellery box"
    view.loadAsset("box.glb")
    view.setScenery(ViewScenery.DEFAULT.withGroundShadow(0.7f))
    view.setCamera(ViewCamera.DEFAULT.withAngles(25f, 20f))
    val limits = CameraControls.DEFAULT.withPitchLimits(5f, 60f).withZoomLimits(0.9f, 3f)
    view.setCameraControls(limits.withYawLimits(-80f, 80f).withInertia().withPanning())
    view.playAnimation("Open", Playback.ONCE)

    val hotspot = Button(this).apply { text = "Brass clasp" }
    hotspot.setOnClickListener { view.focusOnPart("Clasp", 0.6f) }
    view.model.pinView(hotspot, Anchor.on("Clasp").withPosition(0f, 0f, 0.004f))
    offer(listOf("Navy", "Coral", "Sage")) { view.setVariant(it) }
  }
}
