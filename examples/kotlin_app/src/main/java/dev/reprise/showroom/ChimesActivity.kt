package dev.reprise.showroom

import android.os.Bundle
import android.widget.Button
import dev.reprise.RepriseView

/** Runs a Lua package, which could as well have been downloaded. */
class ChimesActivity : Page("") {
  override fun onCreate(savedState: Bundle?) {
    super.onCreate(savedState)
    view.contentDescription = "A game of chimes"
    val play = Button(this).apply { text = "Play" }
    buttons.addView(play)

    view.loadAsset("chimes")
    play.setOnClickListener { view.sendMessage("play") }
    view.setListener(object : RepriseView.Listener {
      override fun onMessage(message: String) {
        play.text = "Play again (last $message)"
      }
    })
  }
}
