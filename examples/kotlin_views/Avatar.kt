package dev.reprise.example

import androidx.compose.runtime.Composable
import androidx.compose.runtime.key
import androidx.compose.ui.Modifier
import androidx.compose.ui.viewinterop.AndroidView
import dev.reprise.Playback
import dev.reprise.RepriseView
import java.io.File

@Composable
fun Avatar(file: File, animation: String, modifier: Modifier = Modifier) {
  key(file) {
    AndroidView(
      factory = { context ->
        RepriseView(context).apply {
          setSurfaceType(RepriseView.SurfaceType.TEXTURE_VIEW, true)
          loadFile(file)
        }
      },
      modifier = modifier,
      update = { view -> view.playAnimation(animation, Playback.LOOP.withFade(0.2f)) },
    )
  }
}
