package dev.reprise.showroom

import android.app.Activity
import android.content.Intent
import android.os.Bundle
import android.view.ViewGroup
import android.widget.Button
import android.widget.LinearLayout
import androidx.recyclerview.widget.GridLayoutManager
import androidx.recyclerview.widget.RecyclerView
import dev.reprise.Placement
import dev.reprise.RepriseView
import dev.reprise.ViewCamera

/** Live models in a grid, each of which opens its page. */
class ListActivity : Activity() {
  private class Cell(val view: RepriseView) : RecyclerView.ViewHolder(view) {
    val garments = List(2) { view.addModel(Placement.WORN) }
  }

  private inner class Cells : RecyclerView.Adapter<Cell>() {
    override fun getItemCount() = 60

    override fun onCreateViewHolder(parent: ViewGroup, viewType: Int): Cell {
      val view = RepriseView(parent.context)
      view.setSurfaceType(RepriseView.SurfaceType.TEXTURE_VIEW, true)
      val height = 160 * resources.displayMetrics.density
      view.layoutParams = ViewGroup.LayoutParams(ViewGroup.LayoutParams.MATCH_PARENT, height.toInt())
      return Cell(view)
    }

    override fun onBindViewHolder(cell: Cell, position: Int) {
      val view = cell.view
      val isProduct = position % 3 == 0
      view.clearModel()
      cell.garments.forEach { it.clear() }
      view.loadAsset(if (isProduct) "box.glb" else "body.glb")
      view.setCamera(ViewCamera.DEFAULT.withAngles(25f, 15f))
      view.contentDescription = if (isProduct) "A jewellery box" else "An avatar"
      if (isProduct) {
        view.stopAnimation(0f)
        view.setVariant(listOf("Navy", "Coral", "Sage")[position / 3 % 3])
      } else {
        cell.garments[0].loadAsset("trousers.glb")
        cell.garments[1].loadAsset(if (position % 2 == 0) "jumper.glb" else "vest.glb")
      }
      val page = if (isProduct) ProductActivity::class.java else AvatarActivity::class.java
      view.setOnTapListener { startActivity(Intent(this@ListActivity, page)) }
    }
  }

  override fun onCreate(savedState: Bundle?) {
    super.onCreate(savedState)
    val list = RecyclerView(this)
    list.layoutManager = GridLayoutManager(this, 2)
    list.adapter = Cells()
    val chimes = Button(this).apply { text = "Play Chimes" }
    chimes.setOnClickListener { startActivity(Intent(this, ChimesActivity::class.java)) }
    val page = LinearLayout(this)
    page.orientation = LinearLayout.VERTICAL
    page.fitsSystemWindows = true
    page.addView(list, LinearLayout.LayoutParams(ViewGroup.LayoutParams.MATCH_PARENT, 0, 1f))
    page.addView(chimes)
    setContentView(page)
  }
}
