#include "rig.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/thread_role.h"
#include "gpu/platforms.h"
#include "support/eventually.h"

namespace reprise::test {

void Gate::pass() {
  std::unique_lock lock(mutex_);
  reached_ = true;
  opened_.wait(lock, [this] { return open_; });
}

void Gate::open() {
  const std::lock_guard lock(mutex_);
  open_ = true;
  opened_.notify_all();
}

Size TestWindow::size() const {
  if (Gate* closed = gate; closed != nullptr && plays(Role::Rhi)) closed->pass();
  const std::lock_guard lock(mutex_);
  return size_;
}

void TestWindow::set_size(Size size) {
  const std::lock_guard lock(mutex_);
  size_ = size;
}

class RigGame final : public App {
 public:
  explicit RigGame(Rig& rig) : rig_(rig) {}

  void configure(Settings& settings) override {
    rig_.engine_ = &engine();
    if (rig_.layout != ThreadLayout::Manual) settings.threads = rig_.layout;
    if (!rig_.real_gpu) settings.gpu.backend = GpuBackend::Null;
    rig_.configure(settings);
    tell("configure");
  }
  void restore(std::string_view state) override { tell("restore", state); }
  Result<> start() override {
    tell("start");
    return rig_.start_result;
  }
  void tick(float seconds) override {
    if (std::exchange(just_resumed_, false)) rig_.first_step = seconds;
    rig_.on("tick", engine());
    ++rig_.ticks;
  }
  void input(View& view, const Input& input) override {
    const auto& touch = std::get<Touch>(input);
    tell("touch", fmt::format("{} view={}", static_cast<int>(touch.phase), view.id()));
  }
  void resize(View& view) override {
    rig_.note(fmt::format("view {} is {}x{}", view.id(), view.size().width, view.size().height));
  }
  void focus(bool focused) override { tell("focus", focused ? "on" : "off"); }
  void did_resume() override {
    just_resumed_ = true;
    tell("resume");
  }
  void will_suspend() override { tell("suspend"); }
  void low_memory(MemoryPressure pressure) override {
    tell("low_memory", std::to_string(static_cast<int>(pressure)));
  }
  std::string save() override { return rig_.to_save; }
  void message(std::string_view text) override { tell("message", text); }
  void draw_failed(View& /*view*/, const Error& error) override {
    tell("draw_failed", error.message);
  }
  void view_added(View& view) override { rig_.note(fmt::format("added {}", view.id())); }
  void view_removed(View& view) override { rig_.note(fmt::format("removed {}", view.id())); }
  void quit() override { tell("quit"); }
  void will_terminate() override { tell("terminate"); }

 private:
  void tell(std::string_view name, std::string_view detail = {}) {
    rig_.note(fmt::format("game {}{}{}", name, detail.empty() ? "" : " ", detail));
    rig_.on(name, engine());
  }

  Rig& rig_;
  bool just_resumed_ = false;
};

void Rig::note(std::string line) {
  const std::lock_guard lock(mutex_);
  lines_.push_back(std::move(line));
}

Lines Rig::lines(std::string_view prefix) {
  const std::lock_guard lock(mutex_);
  Lines found;
  for (const std::string& line : lines_) {
    if (line.starts_with(prefix)) found.push_back(line.substr(prefix.size()));
  }
  return found;
}

bool Rig::has(std::string_view line) { return !lines(line).empty(); }

Size Rig::last_frame_size() {
  const std::lock_guard lock(mutex_);
  return frame_size_;
}

AppInstance Rig::make_app() { return std::make_unique<RigGame>(*this); }

Result<> Rig::mount(Files& /*files*/, const Settings& /*settings*/) {
  on("mount", *engine_);
  return {};
}

std::shared_ptr<rhi::Platform> Rig::gpu_platform() {
  return real_gpu ? make_headless_gpu_platform() : nullptr;
}

void Rig::state_changed(State state) { note(std::string("state ") + name_of(state)); }

void Rig::load_finished(ViewId view, RequestId /*request*/, const Result<>& result) {
  note(fmt::format("model {} {}", view, result ? "ok" : result.error().message));
}

void Rig::load_progress(ViewId view, RequestId /*request*/, float fraction) {
  note(fmt::format("progress {} {:.2f}", view, fraction));
}

void Rig::presented(const PresentedFrame& frame) {
  {
    const std::lock_guard lock(mutex_);
    frame_size_ = frame.size;
  }
  last_frame_is_whole = frame.whole;
  if (!frame.whole) ++partial_frames;
  ++frames;
  if (frame.first_whole) ++first_whole_frames;
}

void Rig::stalled(const StallReport& report) {
  note(fmt::format("stall {} in {} after {}", role_name(report.role), report.deadline,
                   report.last_events.back()));
}

EngineTest::EngineTest() : mount(*folder_mount(folder.path())) {
  rig->layout = GetParam();
  runtime = Runtime::create({rig, rig, rig}, GetParam() == ThreadLayout::Manual);
}

EngineTest::~EngineTest() {
  gate.open();
  runtime.reset();
}

bool EngineTest::until(const std::function<bool()>& holds) {
  return eventually([&] {
    if (holds()) return true;
    if (GetParam() == ThreadLayout::Manual) (void)runtime->step(1.0F / 60);
    return holds();
  });
}

bool EngineTest::until(State state) {
  return until([&] {
    const Lines states = rig->lines("state ");
    return !states.empty() && states.back() == name_of(state);
  });
}

bool EngineTest::until_line(std::string_view line) {
  return until([&] { return rig->has(line); });
}

bool EngineTest::frames(int count) {
  const int goal = rig->frames + count;
  return until([&] { return rig->frames >= goal; });
}

bool EngineTest::show(Event event) {
  const int before = rig->first_whole_frames;
  return runtime->send(event) && until([&] { return rig->first_whole_frames > before; });
}

bool EngineTest::launch() { return runtime->attach(kMainView, window) && show(Event::Activate); }

bool EngineTest::launch_activity(lifecycle::ActivityId id, std::string saved) {
  runtime->activity_created(id, std::move(saved));
  for (const Event event : {Event::ActivityStarted, Event::ActivityResumed, Event::FocusGained}) {
    (void)runtime->send(event, id);
  }
  runtime->window_created(id, window);
  return until(State::Active) && frames(1);
}

bool EngineTest::on_game(const std::function<void(Engine&)>& task) {
  std::atomic<bool> done = false;
  const Result<> posted = runtime->post_to_game([&](App&, Engine& engine) {
    task(engine);
    done = true;
  });
  return posted && until([&] { return done.load(); });
}

Image EngineTest::capture(ViewId view, Size size) {
  std::atomic<bool> done = false;
  Image image;
  EXPECT_TRUE(succeeded(runtime->capture(view, size, [&](const Result<Image>& captured) {
    EXPECT_TRUE(succeeded(captured));
    if (captured) image = *captured;
    done = true;
  })));
  EXPECT_TRUE(until([&] { return done.load(); }));
  return image;
}

Result<> EngineTest::open_squares(ViewId view, const std::string& rgb, int count) {
  const float corners[] = {-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0};
  if (read_file(folder / "square.bin").empty())
    folder.write("square.bin", {reinterpret_cast<const char*>(corners), sizeof corners});
  std::string nodes;
  std::string roots;
  for (int node = 0; node < count; ++node) {
    nodes += node == 0 ? R"({"mesh":0})" : R"(,{"mesh":0})";
    roots += (node == 0 ? "" : ",") + std::to_string(node);
  }
  const std::string name = fmt::format("{}x{}.gltf", rgb, count);
  if (read_file(folder / name).empty()) {
    folder.write(name, R"({"asset":{"version":"2.0"},"extensionsUsed":["KHR_materials_unlit"],
      "buffers":[{"uri":"square.bin","byteLength":48}],"bufferViews":[{"buffer":0,"byteLength":48}],
      "accessors":[{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3",
                    "min":[-1,-1,0],"max":[1,1,0]}],
      "meshes":[{"primitives":[{"attributes":{"POSITION":0},"mode":5,"material":0}]}],
      "materials":[{"extensions":{"KHR_materials_unlit":{}},
                    "pbrMetallicRoughness":{"baseColorFactor":[)" +
                           rgb + R"(,1]}}],
      "scene":0,"scenes":[{"nodes":[)" +
                           roots + R"(]}],"nodes":[)" + nodes + "]}");
  }
  return runtime->open_model(view, ModelSource{mount, name});
}

std::string layout_name(const testing::TestParamInfo<ThreadLayout>& info) {
  if (info.param == ThreadLayout::Manual) return "Manual";
  return info.param == ThreadLayout::Single ? "Single" : "Pipelined";
}

}  // namespace reprise::test
