// What moving nodes cost the Game and Render roles, on the null back end.

#include <cstdio>
#include <stdexcept>

#include "median.h"
#include "render/studio.h"
#include "scene/frame_access.h"

namespace reprise::bench {
namespace {

constexpr int kMeshes = 10;
constexpr Size kSize = {1920, 1080};

// Cubes on a grid, all in view, each moved and turned in every frame.
class Crowd {
 public:
  explicit Crowd(int count) {
    std::vector<std::shared_ptr<const Model>> models(kMeshes);
    for (auto& model : models) model = test::make_cube({});
    for (int i = 0; i < count; ++i) nodes_.push_back(scene_.spawn(models[i % kMeshes]));
    const Node camera = scene_.add_node({}, {.position = {150, 150, 500}});
    scene_.set_camera(camera, Camera{});
    scene_.use_camera(camera);
  }

  void run_frame(bool timed) {
    time_ += 1 / 60.0F;
    const double game = milliseconds([&] {
      const Quat spin = axis_angle({0, 1, 0}, time_);
      int index = 0;
      for (const Node node : nodes_) {
        const int row = index / 100;
        const int column = index++ % 100;
        scene_.set_transform(node, {{3.0F * column, 3.0F * row, -time_}, spin});
      }
      advance(scene_, 1 / 60.0F);
      capture(scene_, kSize, snapshot_);
    });
    const double render = milliseconds([&] { renderer_.record(snapshot_, list_); });
    if (device_->prepare(list_) != rhi::Status::Ok ||
        device_->draw(surface_, kSize, list_, nullptr) != rhi::Status::Ok) {
      throw std::runtime_error("the null back end refused a frame");
    }
    if (!timed) return;
    game_.push_back(game);
    render_.push_back(render);
    total_.push_back(game + render);
  }

  double total() const { return median(total_); }
  std::size_t draws() const { return list_.draws().size(); }

  void print() const {
    unsigned instances = 0;
    for (const rhi::Draw& draw : list_.draws()) instances += draw.instances;
    std::printf(
        "%6zu nodes: game %.3f ms, render %.3f ms, together %.3f ms; %u drawn in %zu draws\n",
        nodes_.size(), median(game_), median(render_), total(), instances, draws());
  }

 private:
  Scene scene_;
  std::vector<Node> nodes_;
  Snapshot snapshot_;
  Renderer renderer_{{}};
  std::unique_ptr<rhi::Device> device_ = *rhi::create_device({});
  rhi::SurfaceHandle surface_ = *device_->create_surface(nullptr, kSize);
  rhi::CommandList list_;
  float time_ = 0;
  std::vector<double> game_;
  std::vector<double> render_;
  std::vector<double> total_;
};

}  // namespace
}  // namespace reprise::bench

int main() {
  using namespace reprise::bench;
  const reprise::RoleScope roles{reprise::Role::Game, reprise::Role::Render, reprise::Role::Rhi};
  Crowd small(1'000);
  Crowd large(10'000);
  // In turns, so that both meet the same noise; each turn warms the caches first.
  for (int turn = 0; turn < 20; ++turn) {
    for (Crowd* crowd : {&small, &large}) {
      for (int frame = 0; frame < 30; ++frame) crowd->run_frame(frame >= 5);
    }
  }
  std::printf("Moving nodes, %d meshes (median of 500 frames)\n", kMeshes);
  small.print();
  large.print();
  const double ratio = large.total() / small.total();
  std::printf("10,000 nodes in at most 2 ms: %s\n", verdict(large.total() <= 2));
  std::printf("%.1f times the cost of 1,000 (at most 12): %s\n", ratio, verdict(ratio <= 12));
  std::printf("One draw for each mesh: %s\n", verdict(large.draws() == kMeshes));
}
