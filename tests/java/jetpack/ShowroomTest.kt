package dev.reprise.test

import android.media.AudioManager
import android.view.MotionEvent
import android.view.View
import android.view.ViewGroup
import android.view.accessibility.AccessibilityNodeInfo
import android.widget.Button
import androidx.core.view.descendants
import dev.reprise.Playback
import dev.reprise.RepriseEngine.State
import dev.reprise.RepriseView
import dev.reprise.showroom.AvatarActivity
import dev.reprise.showroom.ChimesActivity
import dev.reprise.showroom.ListActivity
import dev.reprise.showroom.Page
import dev.reprise.showroom.ProductActivity
import java.awt.image.BufferedImage
import java.io.File
import javax.imageio.ImageIO
import kotlin.math.hypot
import org.junit.Assert.assertEquals
import org.junit.Assert.assertNotNull
import org.junit.Assert.assertTrue
import org.junit.Test
import org.robolectric.Robolectric
import org.robolectric.Shadows.shadowOf
import org.robolectric.android.controller.ActivityController

/** The screens of examples/kotlin_app. Their pictures are left in the build's tests/java. */
class ShowroomTest : SdkTest() {
  private lateinit var page: Page
  private lateinit var screen: Screen

  private fun show(controller: ActivityController<out Page>) {
    page = controller.get()
    await("a layout") { page.view.width > 0 }
    screen = Screen.under(page.view, page.view.width, page.view.height)
  }

  private fun button(text: String) =
    (page.window.decorView as ViewGroup).descendants.first { it is Button && it.text == text }

  private fun quitAndReenter() {
    assertTrue(shared.quit())
    awaitState(shared, State.DORMANT)
    val frames = screen.frames()
    assertTrue(shared.reenter())
    await("a frame") { screen.frames() > frames }
  }

  private fun Int.channels() = Triple(this shr 16 and 255, this shr 8 and 255, this and 255)

  private fun count(isIt: (Int, Int, Int) -> Boolean) =
    screen.pixels().count { it.channels().let { (r, g, b) -> isIt(r, g, b) } }

  private fun blue() = count { r, g, b -> b > r + 40 && b > g + 25 }

  private fun red() = count { r, g, _ -> r > g + 95 }

  private fun green() = count { r, g, b -> g > r + 50 && g > b + 30 }

  private fun keepPicture(name: String) {
    val image = BufferedImage(page.view.width, page.view.height, BufferedImage.TYPE_INT_ARGB)
    image.setRGB(0, 0, image.width, image.height, screen.pixels(), 0, image.width)
    ImageIO.write(image, "png", File(System.getProperty("reprise.pictures"), "$name.png"))
  }

  // Of the box around the clasp's pixels, from the middle of the hotspot.
  private fun hotspotError(): Double {
    val pixels = screen.pixels()
    val brass = pixels.indices.filter { pixels[it].channels().let { (r, _, b) -> r > b + 40 } }
    val hotspot = button("Brass clasp")
    if (brass.isEmpty() || hotspot.visibility != View.VISIBLE) return Double.MAX_VALUE
    fun middle(values: List<Int>) = (values.min() + values.max() + 1) / 2.0
    return hypot(
      middle(brass.map { it % page.view.width }) - hotspot.x - hotspot.width / 2.0,
      middle(brass.map { it / page.view.width }) - hotspot.y - hotspot.height / 2.0,
    )
  }

  @Test
  fun theProductPage() {
    val controller = Robolectric.buildActivity(ProductActivity::class.java).setup()
    show(controller)
    await("the open lid") { page.view.model.status.animationEnded }
    val heights = HashSet<Float>()
    for (seconds in listOf(0f, 0.4f, 0.8f, 1.2f)) {
      page.view.playAnimation("Open", Playback.ONCE.withSpeed(0f).withStart(seconds))
      snapshotOf(page.view)
      await("the hotspot on the clasp") {
        button("Brass clasp").y !in heights && hotspotError() <= 1
      }
      heights += button("Brass clasp").y
    }
    assertTrue(blue() > 5000 && red() == 0)
    keepPicture("product")

    button("Coral").performClick()
    await("coral") { blue() == 0 && red() > 5000 }
    for ((across, down) in listOf(300f to 400f, -300f to -400f, 300f to 400f)) {
      GestureTest.touch(page.view, MotionEvent.ACTION_DOWN, 160f, 200f)
      for (i in 1..10) {
        val action = if (i < 10) MotionEvent.ACTION_MOVE else MotionEvent.ACTION_UP
        GestureTest.touch(page.view, action, 160 + across * i / 10, 200 + down * i / 10)
        val camera = page.view.camera
        assertTrue(camera.yawDegrees in -80.001f..80.001f && camera.pitchDegrees in 4.999f..60.001f)
      }
    }
    await("the limits") { page.view.camera.yawDegrees < -79.99f }

    show(controller.recreate())
    await("coral again") { blue() == 0 && red() > 5000 }
    quitAndReenter()
    await("coral once more") { blue() == 0 && red() > 5000 }
    assertEquals(-80f, page.view.camera.yawDegrees, 0.01f)
    assertEquals(60f, page.view.camera.pitchDegrees, 0.01f)
    button("Brass clasp").performClick()
    await("the closest zoom") { page.view.camera.zoom == 3f }
  }

  @Test
  fun theAvatar() {
    val controller = Robolectric.buildActivity(AvatarActivity::class.java).setup()
    show(controller)
    // No frame may show the body without its clothes.
    fun awaitTop(top: () -> Int) =
      await("the top") {
        val pixels = screen.pixels()
        val chest = pixels.getOrNull(page.view.width * (page.view.height * 42 / 100) + 160) ?: 0
        val (r, g, b) = chest.channels()
        assertTrue("bare skin", !(r - g in 30..75 && g - b in 15..60))
        top() > 1000 && blue() > 1000 && page.view.model.status.animation == "Idle"
      }
    awaitTop(::red)
    keepPicture("avatar")
    button("vest").performClick()
    awaitTop(::green)

    assertTrue(page.view.performAccessibilityAction(AccessibilityNodeInfo.ACTION_CLICK, null))
    await("a wave and a voice") {
      page.view.model.status.let { it.animation == "Wave" && it.soundLevel > 0.5f && it.animationTime > 0.4f }
    }
    keepPicture("avatar-waving")
    val audio = shadowOf(page.getSystemService(AudioManager::class.java))
    assertNotNull(audio.lastAudioFocusRequest)
    await("the wave's end") { page.view.model.status.animation == "Idle" }
    await("the sound's end") { audio.lastAbandonedAudioFocusRequest != null }

    show(controller.recreate())
    awaitTop(::green)
    quitAndReenter()
    awaitTop(::green)
  }

  @Test
  fun theChimes() {
    val controller = Robolectric.buildActivity(ChimesActivity::class.java).setup()
    show(controller)
    await("the chimes") { red() > 100 && green() > 100 }
    keepPicture("chimes")
    val audio = shadowOf(page.getSystemService(AudioManager::class.java))
    button("Play").performClick()
    await("a note") { audio.lastAbandonedAudioFocusRequest != null }

    // The round goes on in the new activity, so tapping one chime again and again ends it.
    show(controller.recreate())
    await("the chimes again") { red() > 100 && green() > 100 }
    val pixels = screen.pixels()
    val greens = pixels.indices.filter { pixels[it].channels().let { (r, g, b) -> g > r + 50 && g > b + 30 } }
    val (x, y) = greens[greens.size / 2].let { it % page.view.width to it / page.view.width }
    val play = button("Play") as Button
    await("a score") {
      for (action in listOf(MotionEvent.ACTION_DOWN, MotionEvent.ACTION_UP)) {
        GestureTest.touch(page.view, action, x.toFloat(), y.toFloat())
      }
      snapshotOf(page.view)
      play.text.startsWith("Play again (last score ")
    }
  }

  @Test
  fun theListShowsBothKindsOfModel() {
    val list = Robolectric.buildActivity(ListActivity::class.java).setup().get()
    fun cells() = (list.window.decorView as ViewGroup).descendants.filterIsInstance<RepriseView>()
    await("a layout") { cells().count() >= 2 }
    for ((cell, isThere) in cells().take(2).toList().zip(listOf(::blue, ::green))) {
      screen = Screen.under(cell, cell.width, cell.height)
      await("${cell.contentDescription}") { isThere() > 100 }
    }
  }
}
