// What it costs to move 1,000 nodes from Lua, beside the same loop in C++.

#include <fmt/core.h>

#include <cmath>

#include "../render/median.h"
#include "reprise/package.h"
#include "reprise/scene.h"
#include "runtime/runtime.h"
#include "support/paths.h"

namespace reprise {
namespace {

constexpr const char* kMain = R"(
  local box, nodes = assets.box(), {}
  for i = 1, 1000 do nodes[i] = scene.spawn(box) end
  function app.tick()
    local time = app.time()
    for i, node in ipairs(nodes) do node:set_position(i, math.sin(time + i), 0) end
  end)";

struct Figures {
  std::vector<double> lua;
  std::vector<double> native;
  bool done = false;
};

class Mover final : public App {
 public:
  explicit Mover(Figures& figures) : figures_(figures) {}

  void configure(Settings& settings) override { settings.gpu.backend = GpuBackend::Null; }

  Result<> start() override {
    figures_.done = true;
    const test::TempDir folder;
    folder.write("main.lua", kMain);
    Package package(engine(), engine().view(), *folder_mount(folder.path()));
    if (Result<> started = package.start(); !started) return started;
    package.did_resume();
    Scene& scene = engine().view().scene();
    const std::vector<Node> nodes = scene.children(scene.roots().front());
    for (int frame = 0; frame < 301 && package.running(); ++frame) {
      figures_.lua.push_back(bench::milliseconds([&] { package.tick(1.0F / 60); }));
      figures_.native.push_back(bench::milliseconds([&] {
        float x = 0;
        for (const Node node : nodes) {
          ++x;
          scene.set_position(node, {x, std::sin(frame / 60.0F + x), 0});
        }
      }));
    }
    if (!package.running()) figures_.lua.clear();
    return {};
  }

 private:
  Figures& figures_;
};

struct Source final : PlatformServices, GameSource, EngineListener {
  AppInstance make_app() override { return std::make_unique<Mover>(figures); }
  std::shared_ptr<rhi::Platform> gpu_platform() override { return nullptr; }

  Figures figures;
};

}  // namespace
}  // namespace reprise

int main() {
  using namespace reprise;
  const auto source = std::make_shared<Source>();
  const Runtime::Owner runtime = Runtime::create({source, source, source}, true);
  (void)runtime->send(lifecycle::Event::Activate);
  for (int step = 0; step < 10 && !source->figures.done; ++step) (void)runtime->step(0);
  if (source->figures.lua.empty()) {
    fmt::print(stderr, "the package did not run\n");
    return 1;
  }
  const double lua = bench::median(source->figures.lua);
  const double native = bench::median(source->figures.native);
  fmt::print(
      "1,000 nodes moved from Lua: {:.3f} ms a frame, {:.1f} times C++ (at most 0.5 ms: {})\n", lua,
      lua / native, bench::verdict(lua <= 0.5));
}
