// Shows the model that `--game.model` names, and logs its resident memory at each resume.
#include <reprise/app.h>
#include <reprise/scene.h>
#include <unistd.h>

#include <fstream>
#include <string>

namespace {

class ModelGame final : public reprise::App {
 public:
  reprise::Result<> start() override {
    engine().view().scene().set_background(reprise::srgb(0x20406A));
    engine().view().open_map(engine().settings().game.at("model"));
    return {};
  }

  void map_opened(reprise::View& /*view*/, const reprise::Result<>& result) override {
    engine().log().info(result ? "model shown" : result.error().message);
  }

  // Before the first frame, and so before anything is rebuilt.
  void did_resume() override {
    long pages = 0;
    long resident = 0;
    std::ifstream("/proc/self/statm") >> pages >> resident;
    engine().log().info("resident KiB " + std::to_string(resident * (getpagesize() / 1024)));
  }
};

}  // namespace

REPRISE_APP(ModelGame)
