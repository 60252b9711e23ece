#pragma once

#include <gmock/gmock.h>

#include <memory>
#include <string>
#include <vector>

#include "../engine/rig.h"
#include "reprise/package.h"
#include "reprise/scene.h"

namespace reprise::test {

// A triangle on the node "body", which the clip "slide" moves for half a second.
inline constexpr const char* kSlider = R"({"asset":{"version":"2.0"},
  "buffers":[{"uri":"slider.bin","byteLength":44}],"bufferViews":[{"buffer":0,"byteLength":44}],
  "accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3","min":[0,0,0],"max":[1,1,0]},
    {"bufferView":0,"byteOffset":36,"componentType":5126,"count":2,"type":"SCALAR","min":[0],"max":[0.5]},
    {"bufferView":0,"componentType":5126,"count":2,"type":"VEC3"}],
  "meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],"nodes":[{"mesh":0,"name":"body"}],
  "animations":[{"name":"slide","samplers":[{"input":1,"output":2}],
    "channels":[{"sampler":0,"target":{"node":0,"path":"translation"}}]}],"scenes":[{"nodes":[0]}]})";

// A package in a real engine, whose game passes its callbacks on.
class PackageTest : public EngineTest {
 protected:
  PackageTest() {
    const float numbers[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0.5F};
    folder.write("in/slider.bin", {reinterpret_cast<const char*>(numbers), sizeof numbers});
    folder.write("in/slider.gltf", kSlider);
    files = *folder_mount(folder / "in");
    options.on_print = [this](std::string_view line) { rig->note("print " + std::string(line)); };
    options.on_error = [this](const PackageError& it) { rig->note("error " + it.error.message); };
    rig->configure = [this](Settings& settings) {
      settings.draw_on_demand = true;
      settings.data_dir = folder / "data";
      settings.fixed_step = fixed_step;
    };
    rig->on = [this](std::string_view name, Engine& from) {
      engine = &from;
      if (!package) return;
      if (name == "tick") package->tick(1.0F / 60);
      if (name == "resume") package->did_resume();
      if (name == "suspend") package->will_suspend();
      if (name == "quit") package.reset();
    };
  }
  ~PackageTest() override { runtime.reset(); }
  void SetUp() override { ASSERT_TRUE(launch()); }

  // On the Game role.
  void start(const std::string& main) {
    package.reset();
    if (!main.empty()) folder.write("in/main.lua", main);
    package = std::make_unique<Package>(*engine, engine->view(), files, options);
    (void)package->start();
    package->did_resume();
  }

  // Until it prints "done" or fails. Returns the error, or else what it printed before.
  std::string run(const std::string& main) {
    const std::size_t printed = rig->lines("print ").size();
    const std::size_t errors = rig->lines("error ").size();
    EXPECT_TRUE(on_game([&](Engine&) { start(main.empty() ? "" : main + "\nprint('done')"); }));
    EXPECT_TRUE(until([&] {
      const Lines lines = rig->lines("print ");
      return (lines.size() > printed && lines.back() == "done") ||
             rig->lines("error ").size() > errors;
    })) << main;
    if (rig->lines("error ").size() > errors) return rig->lines("error ").back();
    const Lines lines = rig->lines("print ");
    std::string all;
    for (std::size_t i = printed; i + 1 < lines.size(); ++i)
      all += (all.empty() ? "" : "|") + lines[i];
    return all;
  }

  void with_package(const std::function<void(Package&)>& task) {
    EXPECT_TRUE(on_game([&](Engine&) { task(*package); }));
  }

  float fixed_step = 0;
  std::shared_ptr<const Mount> files;
  PackageOptions options;
  Engine* engine = nullptr;
  std::unique_ptr<Package> package;
};

}  // namespace reprise::test

#define IN_LAYOUT(Suite, layout) \
  INSTANTIATE_TEST_SUITE_P(Script, Suite, testing::Values(ThreadLayout::layout), layout_name)
