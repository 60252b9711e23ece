package dev.reprise.showroom

import android.app.Activity
import android.os.Bundle
import android.widget.Button
import android.widget.LinearLayout
import android.widget.LinearLayout.LayoutParams
import dev.reprise.RepriseView

/** A view above a row of buttons, whose last choice outlasts a recreation. */
abstract class Page(private var choice: String) : Activity() {
  lateinit var view: RepriseView
  protected lateinit var buttons: LinearLayout

  override fun onCreate(savedState: Bundle?) {
    super.onCreate(savedState)
    choice = savedState?.getString("choice") ?: choice
    view = RepriseView(this)
    view.id = android.R.id.primary // With an id, it keeps its camera.
    view.setSceneBackground(0xFFF4F1EC.toInt())
    buttons = LinearLayout(this)
    val page = LinearLayout(this)
    page.orientation = LinearLayout.VERTICAL
    page.fitsSystemWindows = true
    page.addView(view, LayoutParams(LayoutParams.MATCH_PARENT, 0, 1f))
    page.addView(buttons)
    setContentView(page)
  }

  override fun onSaveInstanceState(state: Bundle) {
    super.onSaveInstanceState(state)
    state.putString("choice", choice)
  }

  /** Calls [choose] now, with the last choice, and again at each click. */
  fun offer(choices: List<String>, choose: (String) -> Unit) {
    for (name in choices) {
      val button = Button(this)
      button.text = name
      button.setOnClickListener {
        choice = name
        choose(name)
      }
      buttons.addView(button, LayoutParams(0, LayoutParams.WRAP_CONTENT, 1f))
    }
    choose(choice)
  }
}
