// What moving particles cost the Game and Render roles, on the null back end.

#include <cstdio>
#include <random>
#include <stdexcept>

#include "median.h"
#include "render/studio.h"
#include "scene/frame_access.h"

namespace reprise::bench {
namespace {

constexpr int kParticles = 20'000;
constexpr Size kSize = {1920, 1080};
constexpr float kStep = 1 / 60.0F;

// A fountain in view, with no order in depth. The time includes the game's own loop that moves it.
class Fountain {
 public:
  explicit Fountain(ParticleBlend blend) : style_{.blend = blend}, particles_(kParticles) {
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
    std::uniform_real_distribution<float> unit(-1, 1);
    for (int i = 0; i < kParticles; ++i) {
      speeds_.push_back({unit(random), 4 + 2 * unit(random), unit(random)});
    }
    const Node camera = scene_.add_node({}, {.position = {0, 2, 30}});
    scene_.set_camera(camera, Camera{});
    scene_.use_camera(camera);
  }

  void run_frame(bool timed) {
    const double game = milliseconds([&] {
      for (int i = 0; i < kParticles; ++i) {
        Particle& particle = particles_[i];
        speeds_[i].y += particle.position.y < 0 ? 9.8F * kStep : -9.8F * kStep;
        particle.position = particle.position + speeds_[i] * kStep;
      }
      if (!scene_.set_particles(emitter_, particles_, style_)) throw std::runtime_error("refused");
      advance(scene_, kStep);
      capture(scene_, kSize, snapshot_);
    });
    const double render = milliseconds([&] { renderer_.record(snapshot_, list_); });
    if (device_->prepare(list_) != rhi::Status::Ok) throw std::runtime_error("the GPU was lost");
    if (!timed) return;
    game_.push_back(game);
    render_.push_back(render);
    total_.push_back(game + render);
  }

  void print(const char* name) const {
    const auto passes = list_.passes();
    const std::vector<rhi::Draw>& draws = passes.back().draws;
    std::printf("%s: game %.3f ms, render %.3f ms, together %.3f ms; %u drawn in %zu draw\n", name,
                median(game_), median(render_), median(total_), draws.at(0).instances,
                draws.size());
    std::printf("At most 1 ms, in one draw: %s\n",
                verdict(median(total_) <= 1 && draws.at(0).instances == kParticles));
  }

 private:
  Scene scene_;
  Node emitter_ = scene_.add_node();
  ParticleStyle style_;
  std::vector<Particle> particles_;
  std::vector<Vec3> speeds_;
  Snapshot snapshot_;
  Renderer renderer_{{}};
  std::unique_ptr<rhi::Device> device_ = *rhi::create_device({});
  rhi::CommandList list_;
  std::vector<double> game_;
  std::vector<double> render_;
  std::vector<double> total_;
};

}  // namespace
}  // namespace reprise::bench

int main() {
  using namespace reprise::bench;
  const reprise::RoleScope roles{reprise::Role::Game, reprise::Role::Render, reprise::Role::Rhi};
  Fountain additive(reprise::ParticleBlend::Additive);
  Fountain sorted(reprise::ParticleBlend::Alpha);
  // In turns, so that both meet the same noise; each turn warms the caches first.
  for (int turn = 0; turn < 20; ++turn) {
    for (Fountain* fountain : {&additive, &sorted}) {
      for (int frame = 0; frame < 30; ++frame) fountain->run_frame(frame >= 5);
    }
  }
  std::printf("20,000 moving particles (median of 500 frames)\n");
  additive.print("Additive");
  sorted.print("Alpha, sorted");
}
