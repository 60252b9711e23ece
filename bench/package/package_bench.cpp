// What a Lua package adds to a reenter, and how long a reload takes.
#include <condition_variable>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <string>
#include <vector>

#include "render/median.h"
#include "reprise/reprise.h"
#include "support/eventually.h"
#include "support/process.h"

namespace reprise::bench {
namespace {

constexpr int kRounds = 21;

void require(bool holds, const std::string& cause) {
  if (holds) return;
  std::fprintf(stderr, "package_bench: %s\n", cause.c_str());
  std::_Exit(2);
}

// An engine that shows one file, or nothing.
class Shown {
 public:
  Shown(std::string path, const char* arguments) : path_(std::move(path)) {
    const std::string cache = folder_ / "cache";
    const reprise_config config = {.struct_size = sizeof config,
                                   .flags = REPRISE_CONFIG_HEADLESS,
                                   .cache_dir = cache.c_str(),
                                   .data_dir = folder_.path().c_str(),
                                   .arguments = arguments,
                                   .user = this,
                                   .on_state = on_state,
                                   .on_error = on_error,
                                   .on_event = on_event};
    require(reprise_create(&config, &engine_) == REPRISE_OK, reprise_last_error());
    const reprise_surface surface = {sizeof surface, 360, 640};
    reprise_attach(engine_, REPRISE_MAIN_VIEW, &surface);
    if (!path_.empty()) reprise_open_file(engine_, REPRISE_MAIN_VIEW, path_.c_str());
    await(ready_, [&] { return reprise_activate(engine_); });
  }
  ~Shown() { reprise_destroy(engine_); }
  Shown(const Shown&) = delete;
  Shown& operator=(const Shown&) = delete;

  void quit() {
    await(dormant_, [&] { return reprise_quit(engine_); });
  }
  // These two return the milliseconds until the first whole frame.
  double reenter() {
    return await(ready_, [&] { return reprise_reenter(engine_); });
  }
  double reload() {
    return await(ready_,
                 [&] { return reprise_open_file(engine_, REPRISE_MAIN_VIEW, path_.c_str()); });
  }

 private:
  template <class Call>
  double await(int& count, const Call& call) {
    std::unique_lock lock(mutex_);
    const int before = count;
    return milliseconds([&] {
      require(call() == REPRISE_OK, reprise_last_error());
      changed_.wait(lock, [&] { return count > before; });
    });
  }
  static void note(void* self, int Shown::* count) {
    auto& shown = *static_cast<Shown*>(self);
    const std::lock_guard lock(shown.mutex_);
    ++(shown.*count);
    shown.changed_.notify_all();
  }
  static void on_state(void* self, reprise_state state) {
    if (state == REPRISE_STATE_DORMANT) note(self, &Shown::dormant_);
  }
  static void on_error(void* /*self*/, reprise_view /*view*/, reprise_result /*code*/,
                       const char* message) {
    require(false, message);
  }
  static void on_event(void* self, const reprise_event* event) {
    require(event->result == REPRISE_OK, event->message);
    if (event->type == REPRISE_EVENT_READY) note(self, &Shown::ready_);
  }

  const test::TempDir folder_;
  const std::string path_;
  reprise_engine engine_ = 0;
  std::mutex mutex_;
  std::condition_variable changed_;
  int ready_ = 0;
  int dormant_ = 0;
};

// The two take turns, and only one is awake at a time.
double compare_reenters(const char* label, const std::string& package, const std::string& peer,
                        const char* arguments) {
  Shown with(package, arguments);
  with.quit();
  Shown without(peer, arguments);
  without.quit();
  std::vector<double> times[2];
  for (int round = 0; round < 2 * kRounds; ++round) {
    Shown& shown = round % 2 == 0 ? with : without;
    times[round % 2].push_back(shown.reenter());
    shown.quit();
  }
  const double added = median(times[0]) - median(times[1]);
  std::printf("reenter, %s: %.1f ms against %.1f ms, %+.1f ms\n", label, median(times[0]),
              median(times[1]), added);
  return added;
}

void print_reload(const char* label, const std::vector<double>& times) {
  std::printf("reload of the example, %s: %.1f ms (at most 100: %s)\n", label, median(times),
              verdict(median(times) <= 100));
}

// With the time for which the watcher waits for further saves.
void time_saves(const std::string& example) {
  const test::TempDir work;
  const auto save = [&, main = test::read_file(example + "/main.lua")](int round) {
    work.write("game/main.lua", main + "task.wait() print('round " + std::to_string(round) + ".')");
  };
  save(0);
  const test::Process player(
      {test::build_path("bin/reprise"), "play", work / "game", "--headless", "--size=360x640"},
      {"XDG_DATA_HOME=" + work.path()});
  std::vector<double> times;
  for (int round = 0; round <= kRounds; ++round) {
    const double time = milliseconds([&] {
      if (round > 0) save(round);
      const std::string line = "round " + std::to_string(round) + ".";
      const bool ran =
          test::eventually([&] { return player.err().find(line) != std::string::npos; });
      require(ran, player.err());
    });
    if (round > 0) times.push_back(time);
  }
  print_reload("from the save to its first tick", times);
}

void run() {
  const std::string example = test::source_path("examples/lua/chimes");
  const test::TempDir bare;
  bare.write("main.lua", "app.state.starts = (app.state.starts or 0) + 1");
  const double by_vm =
      compare_reenters("a script with no content against an empty view", bare.path(), "", "");
  std::printf("  The VM adds at most 5 ms: %s\n", verdict(by_vm <= 5));
  // These two include what the scripts load and make.
  const test::TempDir fox;
  fox.write("main.lua", "scene.spawn(assets.model('Fox.glb')):play('Survey')");
  const std::string model = fox.write(
      "Fox.glb", test::read_file(test::shared_path("assets/models/Fox/glTF-Binary/Fox.glb")));
  compare_reenters("the Fox from Lua against the viewer", fox.path(), model, "");
  compare_reenters("the example against an empty view, with no GPU", example, "", "--gpu=null");

  std::vector<double> times;
  {
    Shown shown(example, "");
    while (times.size() < kRounds) times.push_back(shown.reload());
  }
  print_reload("from the call to the frame", times);
  time_saves(example);
}

}  // namespace
}  // namespace reprise::bench

int main() { reprise::bench::run(); }
