package dev.reprise.example

import android.view.ViewGroup
import androidx.recyclerview.widget.RecyclerView
import dev.reprise.RepriseView
import java.io.File

class AvatarAdapter(private val avatars: List<File>) : RecyclerView.Adapter<AvatarAdapter.Row>() {
  class Row(val view: RepriseView) : RecyclerView.ViewHolder(view)

  override fun getItemCount() = avatars.size

  override fun onCreateViewHolder(parent: ViewGroup, viewType: Int): Row {
    val view = RepriseView(parent.context)
    view.setSurfaceType(RepriseView.SurfaceType.TEXTURE_VIEW, false)
    view.layoutParams = ViewGroup.LayoutParams(ViewGroup.LayoutParams.MATCH_PARENT, 400)
    return Row(view)
  }

  override fun onBindViewHolder(holder: Row, position: Int) {
    holder.view.clearModel() // Or the old one would stay until the new one has loaded.
    holder.view.loadFile(avatars[position])
    holder.view.playAnimation("Walk")
  }
}
