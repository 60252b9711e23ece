#pragma once

#include <gtest/gtest.h>

#include <atomic>
#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "runtime/runtime.h"
#include "support/expect_result.h"
#include "support/paths.h"

namespace reprise::test {

using lifecycle::Event;
using lifecycle::State;
using Lines = std::vector<std::string>;

// Holds a thread where a test wants it stuck.
class Gate {
 public:
  void pass();
  void open();
  bool is_holding() const { return reached_; }

 private:
  std::mutex mutex_;
  std::condition_variable opened_;
  bool open_ = false;
  std::atomic<bool> reached_ = false;
};

class TestWindow final : public rhi::Window {
 public:
  explicit TestWindow(Size size = {64, 48}) : size_(size) {}
  void* native() const override { return nullptr; }
  Size size() const override;
  void set_size(Size size) override;
  // Sticks the next frame inside the lease.
  std::atomic<Gate*> gate = nullptr;

 private:
  mutable std::mutex mutex_;
  Size size_;
};

// A host and a game that write down what happens to them.
class Rig final : public PlatformServices, public GameSource, public EngineListener, TraceSink {
 public:
  // Called with the name of each of the game's callbacks, and of the host's "mount".
  std::function<void(std::string_view, Engine&)> on = [](std::string_view, Engine&) {};
  // Called as each of the engine's trace spans begins.
  std::function<void(std::string_view)> on_span = [](std::string_view) {};
  std::function<void(Settings&)> configure = [](Settings&) {};
  Result<> start_result;
  std::string to_save;  // The Game role's once it runs.
  bool real_gpu = false;
  ThreadLayout layout = ThreadLayout::Pipelined;

  std::atomic<int> ticks = 0, frames = 0, first_whole_frames = 0;
  std::atomic<int> partial_frames = 0;
  std::atomic<bool> last_frame_is_whole = false;
  std::atomic<float> first_step = 0;  // Since the last did_resume.

  void note(std::string line);
  Lines lines(std::string_view prefix = {});
  bool has(std::string_view line);
  Size last_frame_size();

  AppInstance make_app() override;
  Result<> mount(Files& files, const Settings& settings) override;
  std::shared_ptr<rhi::Platform> gpu_platform() override;
  TraceSink* trace() override { return this; }
  void state_changed(State state) override;
  void failed(const Error& error) override { note("failed " + error.message); }
  void view_failed(ViewId /*view*/, const Error& error) override {
    note("view failed " + error.message);
  }
  void message(const std::string& text) override { note("host got " + text); }
  void load_finished(ViewId view, RequestId request, const Result<>& result) override;
  void load_progress(ViewId view, RequestId request, float fraction) override;
  void presented(const PresentedFrame& frame) override;
  void stalled(const StallReport& report) override;

 private:
  friend class RigGame;
  void begin(const char* name) override { on_span(name); }
  void end() override {}
  void counter(const char* /*name*/, std::int64_t /*value*/) override {}

  std::mutex mutex_;
  Lines lines_;
  Size frame_size_;
  Engine* engine_ = nullptr;
};

// One engine, in the layout that is the test's parameter.
class EngineTest : public testing::TestWithParam<ThreadLayout> {
 protected:
  EngineTest();
  ~EngineTest() override;

  // Steps a manual engine meanwhile.
  [[nodiscard]] bool until(const std::function<bool()>& holds);
  [[nodiscard]] bool until(State state);
  [[nodiscard]] bool until_line(std::string_view line);
  [[nodiscard]] bool frames(int count);
  // Sends the event, and waits for the first whole frame after it.
  [[nodiscard]] bool show(Event event);
  [[nodiscard]] bool launch();
  [[nodiscard]] bool launch_activity(lifecycle::ActivityId id, std::string saved = {});
  [[nodiscard]] bool on_game(const std::function<void(Engine&)>& task);
  Image capture(ViewId view = kMainView, Size size = {});
  // Writes a glTF file of so many unlit squares of that colour, and asks for it.
  Result<> open_squares(ViewId view, const std::string& rgb, int count = 1);

  TempDir folder;
  Gate gate;
  std::shared_ptr<Mount> mount;
  std::shared_ptr<Rig> rig = std::make_shared<Rig>();
  std::shared_ptr<TestWindow> window = std::make_shared<TestWindow>();
  Runtime::Owner runtime;
};

std::string layout_name(const testing::TestParamInfo<ThreadLayout>& info);

}  // namespace reprise::test

#define IN_THREADED_LAYOUTS(Suite) \
  INSTANTIATE_TEST_SUITE_P(        \
      Engine, Suite, testing::Values(ThreadLayout::Pipelined, ThreadLayout::Single), layout_name)
#define IN_ALL_LAYOUTS(Suite)                                                               \
  INSTANTIATE_TEST_SUITE_P(                                                                 \
      Engine, Suite,                                                                        \
      testing::Values(ThreadLayout::Pipelined, ThreadLayout::Single, ThreadLayout::Manual), \
      layout_name)
