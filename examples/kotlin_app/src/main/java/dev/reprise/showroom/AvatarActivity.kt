package dev.reprise.showroom

import android.os.Bundle
import dev.reprise.*

class AvatarActivity : Page("jumper") {
  override fun onCreate(savedState: Bundle?) {
    super.onCreate(savedState)
    view.contentDescription = "Your avatar"
    view.loadAsset("body.glb")
    view.addModel(Placement.WORN).loadAsset("trousers.glb")
    view.addModel(Placement.on("Head").withPosition(0f, 0.25f, 0f)).loadAsset("hat.glb")
    val top = view.addModel(Placement.WORN)
    offer(listOf("jumper", "vest")) { top.loadAsset("$it.glb") }

    val moves = view.addModel(Placement.UNSEEN).apply { loadAsset("moves.glb") }
    fun idle() = view.playAnimation("Idle", Playback.LOOP.from(moves).withFade(0.3f))
    idle()
    view.setOnTapListener {
      view.playAnimation("Wave", Playback.ONCE.from(moves).withFade(0.2f))
      view.playSoundAsset("hello.wav", SoundOptions.ONCE.withMorph("mouthOpen"))
    }
    view.setListener(object : RepriseView.Listener {
      override fun onAnimationEnd(name: String) = idle()
    })
  }
}
