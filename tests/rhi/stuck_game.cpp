// A GL game that sticks at a touch, until the simulator's `stall` step frees it: pointer 0 sticks
// in tick, and pointer 1 in draw.
#include <GLES3/gl3.h>
#include <reprise/app.h>
#include <reprise/game_renderer.h>

#include <atomic>
#include <string>

namespace {

std::atomic<bool> stuck = false;

class StuckGame final : public reprise::App {
 public:
  void configure(reprise::Settings& settings) override {
    settings.threads = reprise::ThreadLayout::Single;
  }
  std::shared_ptr<reprise::GameRenderer> make_renderer() override {
    return std::make_shared<Renderer>(*this);
  }

  reprise::Result<> start() override {
    if (glGetString(GL_VERSION) != nullptr) engine().log().info("GL is current in start");
    return {};
  }
  void input(reprise::View& /*view*/, const reprise::Input& input) override {
    const auto* touch = std::get_if<reprise::Touch>(&input);
    if (touch && touch->phase == reprise::TouchPhase::Up) stick_in_ = touch->id ? "draw" : "tick";
  }
  void tick(float /*seconds*/) override {
    glClearColor(0, 1, 0, 1);  // Every frame is black unless GL is current here.
    maybe_stick("tick");
  }

 private:
  struct Renderer final : reprise::GlRenderer {
    explicit Renderer(StuckGame& owner) : game(owner) {}
    void draw(const reprise::GlFrame& /*frame*/) override {
      game.maybe_stick("draw");
      glClear(GL_COLOR_BUFFER_BIT);
    }

    StuckGame& game;
  };

  void maybe_stick(const std::string& place) {
    if (stick_in_ != place) return;
    stick_in_.clear();
    stuck = true;
    engine().log().info("stuck in " + place);
    stuck.wait(true);
  }

  std::string stick_in_;
};

}  // namespace

extern "C" REPRISE_API void reprise_game_stall(const char* /*role*/, int /*milliseconds*/) {
  stuck = false;
  stuck.notify_all();
}

REPRISE_APP(StuckGame)
