#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "reprise/display.h"
#include "reprise/export.h"
#include "reprise/files.h"
#include "reprise/image.h"
#include "reprise/result.h"
#include "reprise/size.h"

namespace reprise {

class Scene;

// Never reused within an engine.
using ViewId = std::uint32_t;
inline constexpr ViewId kMainView = 1;

// A scene and the place where it is shown. A game has one view; a host app may add more.
// Thread: the Game role. Lifetime: until App::view_removed or App::quit returns.
class REPRISE_API View {
 public:
  virtual ViewId id() const = 0;
  virtual Scene& scene() = 0;
  // Zero until the view has had a window; it keeps its last size without one.
  virtual Size size() const = 0;
  virtual const Display& display() const = 0;

  // Loads a glTF file off this thread. Once it has loaded, it replaces what the scene holds; if it
  // fails, the scene is left alone. App::map_opened tells which. A later call cancels this one.
  // After a quit, the model is opened again unless App::start opens another.
  virtual void open_map(std::string path) = 0;  // From Engine::files.
  virtual void open_map(std::shared_ptr<const Mount> mount, std::string path) = 0;
  // Empties the scene, which frees whatever only it referred to.
  virtual void close_map() = 0;
  virtual bool loading() const = 0;

  // With Settings::draw_on_demand, asks for another tick and frame. A changed scene needs no call.
  virtual void request_frame() = 0;
  // The same after that long, with no tick meanwhile. Of several calls, the earliest time counts.
  virtual void request_frame_after(float seconds) = 0;
  // Draws the scene off screen, once no model is loading, also while paused or without a window.
  // A zero size is the view's own. `done` runs on the Game role.
  virtual void capture(Size size, std::function<void(Result<Image>)> done) = 0;

 protected:
  ~View() = default;
};

}  // namespace reprise
