package dev.reprise.test

import android.graphics.Color
import android.os.Looper
import android.view.View
import android.view.ViewGroup
import androidx.activity.ComponentActivity
import androidx.compose.runtime.getValue
import androidx.compose.runtime.mutableStateOf
import androidx.compose.runtime.setValue
import androidx.compose.ui.platform.ComposeView
import androidx.core.view.children
import androidx.core.view.descendants
import androidx.recyclerview.widget.LinearLayoutManager
import androidx.recyclerview.widget.RecyclerView
import dev.reprise.RepriseEngine.State
import dev.reprise.RepriseView
import dev.reprise.example.Avatar
import dev.reprise.example.AvatarAdapter
import game.MainActivity
import java.io.File
import java.time.Duration
import org.junit.Assert.assertEquals
import org.junit.Assert.assertFalse
import org.junit.Assert.assertTrue
import org.junit.Test
import org.robolectric.Robolectric
import org.robolectric.Shadows.shadowOf

/** The samples of examples/kotlin_views, in AndroidX's own RecyclerView and Compose. */
class SamplesTest : SdkTest() {
  private val fox = File(Ndk.ASSETS, "Fox.glb")
  private val cube = File(Ndk.ASSETS, "AnimatedMorphCube.glb")

  private fun awaitFrames(what: String, condition: () -> Boolean) =
    await(what) {
      shadowOf(Looper.getMainLooper()).idleFor(Duration.ofMillis(17))
      condition()
    }

  @Test
  fun eachRowOfARecyclerViewShowsItsOwnModel() {
    val page = emptyPage()
    val avatars = List(24) { if (it % 3 == 0) fox else cube }
    val list = RecyclerView(page.context)
    list.layoutManager = LinearLayoutManager(page.context)
    list.adapter = AvatarAdapter(avatars)
    place(page, list, 32, 440)
    val screens = HashMap<Int, Screen>()
    val rows = HashSet<View>()
    while (list.canScrollVertically(1)) {
      for (row in list.children) {
        val position = list.getChildAdapterPosition(row)
        if (position in screens) continue
        rows += row
        val heard = Heard()
        (row as RepriseView).setListener(heard)
        val screen = Screen.under(row, 32, 32)
        screens[position] = screen
        heard.take("ready")
        assertEquals("row $position", avatars[position] == fox, screen.foxPixels() > 0)
      }
      list.scrollBy(0, 400)
    }
    assertTrue("${rows.size} views for ${screens.size} rows", 2 * rows.size < screens.size)

    page.removeView(list)
    for (screen in screens.values) await("a release") { Ndk.referenceCount(screen.window) == 0 }
  }

  @Test
  fun aComposableFollowsItsStateAndLeavesNothing() {
    var file by mutableStateOf<File?>(fox)
    var animation by mutableStateOf("Run")
    val activity = Robolectric.buildActivity(ComponentActivity::class.java).setup().get()
    val compose = ComposeView(activity)
    compose.setContent { file?.let { Avatar(it, animation) } }
    activity.setContentView(compose, ViewGroup.LayoutParams(48, 48))
    fun shown() = compose.descendants.filterIsInstance<RepriseView>().singleOrNull()

    awaitFrames("the view") { (shown()?.width ?: 0) > 0 }
    val first = shown()!!
    val heard = Heard()
    first.setListener(heard)
    val screen = Screen.under(first, 48, 48)
    screen.awaitMovingFox()
    assertEquals(Color.TRANSPARENT, screen.pixels()[0])

    animation = "Fly"
    awaitFrames("the update") { heard.lines.any { "NOT_FOUND" in it && "Fly" in it } }
    animation = "Square"
    file = cube
    awaitFrames("another view") { shown().let { it != null && it !== first } }
    await("the first window's release") { Ndk.referenceCount(screen.window) == 0 }

    file = null
    awaitFrames("the engine to quit") { shared.state == State.DORMANT }
  }
}

/** The activity and the theme that `reprise new --entry game` writes, on AndroidX's AppCompat. */
class GameActivityStarterTest : GameTest() {
  @Test
  fun startsAndGivesBackToTheGame() {
    application.applicationInfo.setEnableOnBackInvokedCallback(true)
    launch() // The stand-in for GameActivity cannot start the game.
    val starter = Robolectric.buildActivity(MainActivity::class.java).setup()
    swipeBack(starter.get())
    assertFalse(starter.get().isFinishing)
    starter.pause().stop().destroy()
    heard.take("back")
  }
}
