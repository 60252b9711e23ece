// What a scene costs the Game role, and what a load costs with and without the cache.

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <glm/gtc/quaternion.hpp>
#include <glm/mat4x4.hpp>

#include "reprise/scene.h"
#include "scene/frame_access.h"
#include "scene/load_model.h"
#include "scene/snapshot.h"
#include "support/paths.h"

namespace reprise {
namespace {

template <class Work>
double median_ms(int runs, const Work& work) {
  std::vector<double> times;
  for (int run = 0; run < runs; ++run) {
    const auto start = std::chrono::steady_clock::now();
    work(static_cast<float>(run));
    times.push_back(
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
            .count());
  }
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

double moving_nodes_ms(int count) {
  const Vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
  const auto model = *make_model({.positions = corners});
  Scene scene;
  std::vector<Node> nodes(count);
  for (Node& node : nodes) node = scene.spawn(model);
  Snapshot snapshot;
  return median_ms(301, [&](float frame) {
    const Quat turn = axis_angle({0, 1, 0}, frame);
    for (float x = 0; const Node node : nodes) scene.set_transform(node, {{++x, frame, 0}, turn});
    advance(scene, 1.0F / 60);
    capture(scene, {256, 256}, snapshot);
  });
}

// The least that any engine does: one matrix for each node.
double bare_matrices_ms(int count) {
  std::vector<glm::mat4> matrices(count);
  std::vector<glm::quat> turns(count, glm::angleAxis(1.0F, glm::vec3(0, 1, 0)));
  return median_ms(301, [&](float frame) {
    for (int i = 0; i < count; ++i) {
      matrices[i] = glm::translate(glm::mat4(1), glm::vec3(i, frame, 0)) * glm::mat4_cast(turns[i]);
    }
    asm volatile("" : : "r"(matrices.data()) : "memory");
  });
}

double load_ms(const std::string& folder, const std::string& path, const LoadOptions& options,
               int runs) {
  const auto mount = folder_mount(folder);
  return median_ms(runs, [&](float) {
    const auto model = load_model(**mount, path, options);
    if (!model) throw std::runtime_error(model.error().message);
  });
}

double load_nodes_ms(int count) {
  std::string json =
      R"({"asset":{"version":"2.0"},"accessors":[{"type":"VEC3","componentType":5126,"count":3}],)"
      R"("meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],"nodes":[{})";
  for (int i = 0; i < count; ++i)
    json += fmt::format(R"(,{{"name":"n{0}","mesh":0,"translation":[{0},0.5,0]}})", i);
  const test::TempDir folder;
  folder.write("map.gltf", json + "]}");
  return load_ms(folder.path(), "map.gltf", {}, 5);
}

void print_loads() {
  for (const char* path :
       {"CesiumMan/glTF-Binary/CesiumMan.glb", "WaterBottle/glTF/WaterBottle.gltf"}) {
    const test::TempDir cache;
    const std::string folder = test::shared_path("assets/models");
    const LoadOptions cached = {.cache_dir = cache.path(), .cache_limit_bytes = 256U << 20U};
    const double none = load_ms(folder, path, {}, 3);
    const double cold = load_ms(folder, path, cached, 1);
    const double warm = load_ms(folder, path, cached, 11);
    fmt::print("{}: no cache {:.1f} ms, cold {:.1f} ms, warm {:.2f} ms ({:.0f} times faster)\n",
               path, none, cold, warm, none / warm);
  }
}

}  // namespace
}  // namespace reprise

int main() {
  using namespace reprise;
  for (const int count : {1'000, 10'000}) {
    const double frame = moving_nodes_ms(count);
    fmt::print(
        "{} nodes: move, advance and capture {:.3f} ms ({:.1f} times GLM's bare matrices); load "
        "{:.1f} ms\n",
        count, frame, frame / bare_matrices_ms(count), load_nodes_ms(count));
  }
  if (test::has_shared_folder()) print_loads();
}
