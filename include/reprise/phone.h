#pragma once

#include <chrono>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "reprise/export.h"
#include "reprise/frame_timing.h"
#include "reprise/math.h"
#include "reprise/result.h"

namespace reprise {

class Engine;

enum class Haptic { Tick, Click, HeavyClick, DoubleClick };

// Portrait and Landscape allow either way up. Any follows the player's setting for rotation.
enum class ScreenOrientation { Any, Portrait, Landscape, Locked };

// Whether the window reaches under a camera's cut-out. Display::safe_area says where that is.
enum class CutoutMode { Avoid, DrawUnder };

// In the view's pixels, from its top left corner.
struct ScreenArea {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
};

enum class Sensor {
  Accelerometer,  // m/s², with gravity: a phone that lies on its back reads 9.81 along z.
  Gravity,        // The same, without the shaking.
  Gyroscope,      // Radians a second, anticlockwise about each axis.
};

// The axes turn with the picture: x is to its right, y to its top, and z out of the screen.
struct Motion {
  Vec3 value;
  float seconds = 0;  // Since the sample before; zero for the first after a pause.
};

// Any other of Android's names will do as well. The manifest must declare each one.
namespace permission {
inline constexpr std::string_view kCamera = "android.permission.CAMERA";
inline constexpr std::string_view kMicrophone = "android.permission.RECORD_AUDIO";
inline constexpr std::string_view kNotifications = "android.permission.POST_NOTIFICATIONS";
}  // namespace permission

// The device that the game runs on. What a host lacks fails as ErrorCode::Unsupported. No call
// waits for the UI thread. What is set holds for every later window and activity, until the game
// quits; a quit also drops every callback.
// Thread: the Game role, where the callbacks run too, never inside a call. The `done` of a call
// that succeeds runs once, and that of a call that fails does not run.
class REPRISE_API Phone {
 public:
  using Done = std::function<void(const Result<>&)>;

  virtual ~Phone();

  // Each replaces the vibration before it, and a suspend ends it. WrongState while suspended, and
  // Denied unless the manifest has android.permission.VIBRATE.
  virtual Result<> haptic(Haptic effect);
  // For at most 10 s, with a strength from 0 to 1. Zero of either stops the motor.
  virtual Result<> vibrate(std::chrono::milliseconds duration, float strength = 1);

  // The player's languages as BCP 47 tags, best first: "zh-Hans-CN", "en-US". Empty if unknown.
  virtual std::vector<std::string> locales();
  // The one of the game's languages that suits the player best, or else the first.
  std::string choose_language(std::span<const std::string_view> offered);
  virtual Result<> on_locales_changed(std::function<void()> changed);

  virtual Result<> set_keep_screen_on(bool on);
  // Hides the system's bars until a swipe shows them. On the desktop it is full screen.
  virtual Result<> set_immersive(bool immersive);
  virtual Result<> set_cutout_mode(CutoutMode mode);
  virtual Result<> set_orientation(ScreenOrientation orientation);
  // Where a swipe from the edge is the game's, and not Back. At most 32 areas.
  virtual Result<> set_gesture_exclusion(std::vector<ScreenArea> areas);

  // Calls `moved` with each sample, about so often, from 1 to 200. An empty function ends that.
  // The sensor is off while the game is suspended.
  virtual Result<> watch_sensor(Sensor sensor, std::function<void(const Motion&)> moved,
                                int per_second = 60);

  virtual Result<ThermalStatus> thermal_status();
  // Nothing listens during a suspend, so a change may be told only at the resume.
  virtual Result<> on_thermal_changed(std::function<void(ThermalStatus)> changed);

  virtual bool has_permission(std::string_view name);
  // Asks the player if it must, once the game is in front. `done` gets Denied for a refusal.
  virtual Result<> request_permission(std::string_view name, Done done);

  // In a browser or another app. `done` gets NotFound if none takes it. No file: or content: URL.
  virtual Result<> open_url(std::string_view url, Done done = {});
  // Gets each link that opens the game, the one that launched it too. Links wait until it is set.
  // Any app or web page can send one, so check it before acting on it.
  virtual Result<> on_link(std::function<void(const std::string& url)> opened);

  // UTF-8, of at most 256 KiB.
  virtual Result<> set_clipboard(std::string_view text);
  // The text is empty if the clipboard has none. Denied while another app has the focus.
  virtual Result<> read_clipboard(std::function<void(const Result<std::string>&)> done);
};

// Valid from App::start until App::quit returns. A game that never calls it links none of this.
REPRISE_API Phone& phone(Engine& engine);

}  // namespace reprise
