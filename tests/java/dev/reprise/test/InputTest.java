package dev.reprise.test;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;
import static org.robolectric.Shadows.shadowOf;

import android.hardware.input.InputManager;
import android.os.Bundle;
import android.os.Handler;
import android.os.Vibrator;
import android.text.InputType;
import android.view.InputDevice;
import android.view.KeyEvent;
import android.view.View;
import android.view.inputmethod.EditorInfo;
import android.view.inputmethod.InputConnection;
import android.view.inputmethod.InputMethodManager;
import dev.reprise.GameLink;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.Test;
import org.robolectric.Robolectric;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.annotation.Config;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadow.api.Shadow;

/** Text entry and gamepads in a RepriseActivity. */
public class InputTest extends GameTest {
  private final EditorInfo info = new EditorInfo();

  private boolean keyboardShows() {
    return shadowOf(application.getSystemService(InputMethodManager.class)).isSoftInputVisible();
  }

  /** As an input method gets it: from the view that has focus, if that is an editor. */
  private InputConnection connect() {
    await("the keyboard", this::keyboardShows);
    View served = activity.get().getWindow().getCurrentFocus();
    assertTrue(served.onCheckIsTextEditor());
    return served.onCreateInputConnection(info);
  }

  private InputConnection openField(String type) {
    launch();
    GameLink.sendMessage("edit " + type);
    return connect();
  }

  private void press(int code) {
    activity.get().dispatchKeyEvent(new KeyEvent(KeyEvent.ACTION_DOWN, code));
    activity.get().dispatchKeyEvent(new KeyEvent(KeyEvent.ACTION_UP, code));
  }

  @Test
  public void aChineseNameIsComposedAndSubmitted() {
    InputConnection connection = openField("1");
    assertEquals(
        InputType.TYPE_CLASS_TEXT
            | InputType.TYPE_TEXT_VARIATION_PERSON_NAME
            | InputType.TYPE_TEXT_FLAG_CAP_WORDS,
        info.inputType);
    assertEquals(EditorInfo.IME_ACTION_SEND, info.imeOptions & EditorInfo.IME_MASK_ACTION);
    assertTrue((info.imeOptions & EditorInfo.IME_FLAG_NO_FULLSCREEN) != 0);

    connection.setComposingText("li", 1);
    heard.take("text 🦊li cursor 6 composing 4-6");
    connection.setComposingText("李ming", 1);
    heard.take("text 🦊李ming cursor 11 composing 4-11");
    connection.commitText("李明", 1);
    heard.take("text 🦊李明 cursor 10 composing 0-0");
    connection.setSelection(2, 2);
    heard.take("text 🦊李明 cursor 4 ");
    connection.deleteSurroundingText(2, 0);
    heard.take("text 李明 cursor 0 ");
    connection.performEditorAction(EditorInfo.IME_ACTION_SEND);
    heard.take("submitted 李明 ");
    await("the keyboard to go", () -> !keyboardShows());
  }

  @Test
  public void aFieldPassesToTheNextActivityAndTakesRealKeys() {
    openField("0").setComposingText("li", 1);
    heard.take("text 🦊li ");
    Bundle saved = new Bundle();
    activity.pause();
    assertFalse(keyboardShows());
    activity.stop().saveInstanceState(saved).destroy();
    activity = Robolectric.buildActivity(StoreActivity.class).setup(saved);
    showWindow();
    assertEquals("🦊li", connect().getTextBeforeCursor(10, 0).toString());
    press(KeyEvent.KEYCODE_DEL);
    heard.take("text 🦊l cursor 5 ");
    press(KeyEvent.KEYCODE_ENTER);
    heard.take("submitted 🦊l ");
  }

  @Test
  public void everyTypeIsOneOfAndroids() {
    int text = InputType.TYPE_CLASS_TEXT;
    int[] fromEmail = {
      text | InputType.TYPE_TEXT_VARIATION_EMAIL_ADDRESS,
      text | InputType.TYPE_TEXT_VARIATION_URI,
      text | InputType.TYPE_TEXT_VARIATION_PASSWORD,
      InputType.TYPE_CLASS_NUMBER,
      InputType.TYPE_CLASS_NUMBER
          | InputType.TYPE_NUMBER_FLAG_SIGNED
          | InputType.TYPE_NUMBER_FLAG_DECIMAL,
      InputType.TYPE_CLASS_PHONE,
      text | InputType.TYPE_TEXT_FLAG_MULTI_LINE
    };
    openField("0");
    for (int i = 0; i < fromEmail.length; i++) {
      int wanted = fromEmail[i];
      GameLink.sendMessage("edit " + (i + 2));
      await(
          "type " + wanted,
          () ->
              activity.get().getWindow().getCurrentFocus().onCreateInputConnection(info) != null
                  && info.inputType == wanted);
    }
  }

  @Implements(InputManager.class)
  public static class Devices {
    static final List<InputManager.InputDeviceListener> listeners = new ArrayList<>();
    static final Map<Integer, InputDevice> connected = new HashMap<>();

    @Implementation
    protected void registerInputDeviceListener(
        InputManager.InputDeviceListener listener, Handler handler) {
      listeners.add(listener);
    }

    @Implementation
    protected void unregisterInputDeviceListener(InputManager.InputDeviceListener listener) {
      listeners.remove(listener);
    }

    @Implementation
    protected int[] getInputDeviceIds() {
      return connected.keySet().stream().mapToInt(id -> id).toArray();
    }
  }

  /** Its motor is the phone's, which Robolectric watches. */
  @Implements(InputDevice.class)
  public static class Device {
    String name;
    int sources;

    static void connect(int id, String name, int sources) {
      InputDevice device = Shadow.newInstanceOf(InputDevice.class);
      Device shadow = Shadow.extract(device);
      shadow.name = name;
      shadow.sources = sources;
      Devices.connected.put(id, device);
    }

    @Implementation
    protected static InputDevice getDevice(int id) {
      return Devices.connected.get(id);
    }

    @Implementation
    protected String getName() {
      return name;
    }

    @Implementation
    protected boolean supportsSource(int source) {
      return (sources & source) == source;
    }

    @Implementation
    protected InputDevice.MotionRange getMotionRange(int axis, int source) {
      return null;
    }

    @Implementation
    protected Vibrator getVibrator() {
      return RuntimeEnvironment.getApplication().getSystemService(Vibrator.class);
    }

    @Implementation(minSdk = 31)
    protected Object getVibratorManager() {
      return RuntimeEnvironment.getApplication().getSystemService("vibrator_manager");
    }
  }

  @Test
  @Config(shadows = {Devices.class, Device.class})
  public void padsComeAndGoAndRestAtAPause() {
    Device.connect(1, "A keyboard", InputDevice.SOURCE_KEYBOARD);
    Device.connect(2, "uinput-fpc", InputDevice.SOURCE_GAMEPAD | InputDevice.SOURCE_JOYSTICK);
    Device.connect(5, "八位堂", InputDevice.SOURCE_GAMEPAD);
    launch();
    assertEquals("connected 5 八位堂", heard.take("connected"));
    Vibrator motor = application.getSystemService(Vibrator.class);
    await("a rumble", () -> shadowOf(motor).isVibrating());
    activity.pause();
    assertFalse(shadowOf(motor).isVibrating());

    Bundle saved = new Bundle();
    activity.stop().saveInstanceState(saved).destroy();
    Devices.connected.remove(5); // While nobody listens.
    activity = Robolectric.buildActivity(StoreActivity.class).setup(saved);
    showWindow();
    heard.take("disconnected 5");
    assertEquals(1, Devices.listeners.size());
    Device.connect(6, "Second", InputDevice.SOURCE_JOYSTICK);
    Devices.listeners.get(0).onInputDeviceAdded(6);
    heard.take("connected 6 Second");
    Devices.connected.clear();
    Devices.listeners.get(0).onInputDeviceRemoved(6);
    heard.take("disconnected 6");
  }
}
