// A host app on libreprise.so that does one job and prints numbers:
//   embedding_host JOB BACKEND CACHE_DIR COUNT [MODEL...]
#include <unistd.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <thread>

#include "c_api/crowd.h"
#include "host.h"
#include "support/allocation_counter.h"

namespace reprise::bench {
namespace {

constexpr reprise_view kMain = REPRISE_MAIN_VIEW;

struct Job {
  std::string backend;
  std::string cache_dir;
  int count;
  std::vector<std::string> models;

  const char* model(int turn) const { return models.at(turn % models.size()).c_str(); }
};

// Prints a Cycle for each visit.
void visit_with(const Job& job, const reprise_camera* camera) {
  Host host(job.backend, job.cache_dir);
  check(host.attach(kMain));
  check(reprise_open_file(host, kMain, job.model(0)));
  if (camera != nullptr) check(reprise_set_camera(host, kMain, camera));
  const test::Footprint before = test::footprint();
  for (int turn = 0; turn < job.count; ++turn) {
    Cycle cycle;
    cycle.milliseconds =
        host.complete(&Heard::ready, turn == 0 ? reprise_activate : reprise_reenter);
    cycle.picture = host.picture_hash();
    cycle.texture_bytes = host.texture_bytes();
    host.complete(&Heard::dormant, reprise_quit);
    print_cycle(cycle, before);
  }
}

void visit(const Job& job) { visit_with(job, nullptr); }

// After another engine, with no model, has loaded the driver's libraries.
void visit_with_driver_loaded(const Job& job) {
  Host(job.backend, "").complete(&Heard::inactive, reprise_activate);
  visit(job);
}

// From so near that WaterBottle needs all of its levels.
void visit_close_up(const Job& job) {
  const reprise_camera camera = {.struct_size = sizeof camera, .distance = 0.11F};
  visit_with(job, &camera);
}

// Prints the milliseconds from each attach to the first frame of a model that was preloaded.
void preload(const Job& job) {
  for (int turn = 0; turn < job.count; ++turn) {
    Host host(job.backend, job.cache_dir);
    check(reprise_open_file(host, kMain, job.model(0)));
    host.complete(&Heard::opened, reprise_activate);
    if (!test::falls_asleep(getpid(), gettid())) throw std::runtime_error("it does not sleep");
    std::printf("%f\n", host.complete(&Heard::ready, [&](auto) { return host.attach(kMain); }));
  }
}

void print_holdings() {
  if (!test::falls_asleep(getpid(), gettid())) throw std::runtime_error("it does not sleep");
  const test::LiveHeap heap = test::live_heap();
  const test::Footprint process = test::footprint();
  std::printf("%jd %jd %ld %ld %ld\n", heap.blocks, heap.bytes, process.anonymous_kib,
              process.threads, process.descriptors);
}

// Prints the holdings after the second round of the models, and after the last visit.
void cycle(const Job& job) {
  Host host(job.backend, job.cache_dir);
  check(host.attach(kMain));
  for (int turn = 1; turn <= job.count; ++turn) {
    check(reprise_open_file(host, kMain, job.model(turn)));
    host.complete(&Heard::ready, turn == 1 ? reprise_activate : reprise_reenter);
    host.complete(&Heard::dormant, reprise_quit);
    if (turn == 2 * std::ssize(job.models) || turn == job.count) print_holdings();
  }
}

// Replaces all twelve views in each round. Prints the holdings after one view has drawn, and then
// with twelve views after each tenth of the rounds.
void recycle(const Job& job) {
  Host host(job.backend, job.cache_dir);
  check(host.attach(kMain));
  check(reprise_open_file(host, kMain, job.model(0)));
  host.complete(&Heard::ready, reprise_activate);
  check(reprise_close_map(host, kMain));
  check(reprise_detach(host, kMain));
  print_holdings();

  std::array<reprise_view, 12> views{};
  for (int round = 1; round <= job.count; ++round) {
    const int goal = host.heard(&Heard::ready) + static_cast<int>(views.size());
    int turn = round;
    for (reprise_view& view : views) {
      if (view != 0) check(reprise_remove_view(host, view));
      check(reprise_add_view(host, &view));
      check(reprise_open_file(host, view, job.model(++turn)));
      check(reprise_stop_animation(host, view, 0));
      check(host.attach(view));
    }
    host.await(&Heard::ready, goal);
    if (round % std::max(job.count / 10, 1) == 0) print_holdings();
  }
}

// Once it is still: the bytes of textures, and RssAnon in KiB.
void print_memory(const Host& host) {
  if (!test::falls_asleep(getpid(), gettid())) throw std::runtime_error("it does not sleep");
  std::printf("%ju %ld\n", host.texture_bytes(), test::footprint().anonymous_kib);
}

reprise_view add_row(Host& host) {
  reprise_view view = 0;
  check(reprise_add_view(host, &view));
  check(host.attach(view, kRowSide));
  return view;
}

// Opens all the models at once, each in a row. Prints the memory before and after that, the hash of
// a large capture of the first, and the memory once more.
void show_list(const Job& job) {
  Host host(job.backend, job.cache_dir);
  check(reprise_activate(host));
  print_memory(host);
  std::vector<reprise_view> rows;
  for (const std::string& model : job.models) {
    check(reprise_open_file(host, rows.emplace_back(add_row(host)), model.c_str()));
  }
  for (int count = 1; count <= std::ssize(rows); ++count) host.await(&Heard::opened, count);
  host.await(&Heard::ready, static_cast<int>(rows.size()));
  print_memory(host);
  std::printf("%ju\n", host.picture_hash(rows[0], kPortraitSide));
  print_memory(host);
}

// Prints the hash of the model's picture in a large view of its own.
void draw_portrait(const Job& job) {
  Host host(job.backend, job.cache_dir);
  check(host.attach(kMain, kPortraitSide));
  check(reprise_open_file(host, kMain, job.model(0)));
  host.complete(&Heard::ready, reprise_activate);
  std::printf("%ju\n", host.picture_hash());
}

// Takes twelve views from the first model to the last, so many times. Prints the milliseconds until
// each row is ready, and the memory after each tenth of the list.
void scroll(const Job& job) {
  Host host(job.backend, job.cache_dir);
  check(reprise_activate(host));
  std::array<reprise_view, 12> views{};
  const int rows = static_cast<int>(job.models.size());
  for (int turn = 0; turn < job.count * rows; ++turn) {
    reprise_view& view = views.at(turn % views.size());
    std::printf("%f\n", host.complete(&Heard::ready, [&](reprise_engine engine) {
      if (view != 0) check(reprise_remove_view(engine, view));
      view = add_row(host);
      return reprise_open_file(engine, view, job.model(turn));
    }));
    if ((turn + 1) % (rows / 10) == 0) print_memory(host);
  }
}

// Prints the milliseconds that so many captures take, when all are asked for at once.
void queue_captures(const Job& job) {
  Host host(job.backend, job.cache_dir);
  check(reprise_open_file(host, kMain, job.model(0)));
  host.complete(&Heard::opened, reprise_activate);
  const auto began = std::chrono::steady_clock::now();
  for (int turn = 0; turn < job.count; ++turn) check(host.capture_small());
  host.await(&Heard::captured, job.count);
  const std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - began;
  std::printf("%f\n", took.count());
}

class CallTimes {
 public:
  // After a rest, as a UI thread's calls come.
  template <class Call>
  void time(const char* name, const Call& call) {
    std::this_thread::sleep_for(std::chrono::microseconds(200));
    const auto began = std::chrono::steady_clock::now();
    const reprise_result result = call();
    const std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - began;
    check(result);
    times_[name].push_back(took.count());
  }

  void print() {
    for (auto& [name, times] : times_) {
      std::ranges::sort(times);
      std::printf("%s %zu %f %f %f\n", name.c_str(), times.size(), times[times.size() / 2],
                  times[(times.size() * 99 + 99) / 100 - 1], times.back());
    }
  }

 private:
  std::map<std::string, std::vector<double>> times_;
};

#define TIME(name, ...) times.time(#name, [&] { return reprise_##name(host, ##__VA_ARGS__); })

void make_everyday_calls(Host& host, CallTimes& times) {
  reprise_memory memory = {sizeof memory};
  reprise_camera camera = {sizeof camera};
  const reprise_material material = {sizeof material, REPRISE_MATERIAL_BASE_COLOR, 0xFF00FF00};
  TIME(send_touch, kMain, REPRISE_PHASE_DOWN, 0, 1, 1);
  TIME(send_touch, kMain, REPRISE_PHASE_UP, 0, 9, 9);
  TIME(send_key, kMain, REPRISE_PHASE_DOWN, 4);
  TIME(send_message, "hello", 5);
  TIME(get_memory, &memory);
  TIME(get_camera, kMain, &camera);
  TIME(set_camera, kMain, &camera);
  TIME(set_light, kMain, nullptr);
  TIME(set_background, kMain, 0);
  TIME(set_material, kMain, "Paint", &material);
  TIME(play_animation, kMain, nullptr, nullptr);
  TIME(resize, kMain, kSide, kSide - 1);
  TIME(resize, kMain, kSide, kSide);
  TIME(redraw, kMain);
  TIME(pause);
  TIME(trim_memory, 10);
  TIME(resume);
  TIME(set_audio_focus, REPRISE_AUDIO_GAIN);
}

// No call opens a file, so none has to exist.
void make_avatar_calls(Host& host, CallTimes& times) {
  const reprise_source file = {sizeof file, REPRISE_SOURCE_FILE, "/none"};
  const reprise_anchor anchor = {sizeof anchor};
  reprise_status status = {sizeof status};
  reprise_view model = 0;
  TIME(add_model, kMain, nullptr, &model);
  TIME(place_model, model, nullptr);
  TIME(play_layer, model, "Spine", nullptr, nullptr);
  TIME(stop_layer, model, "Spine", 0);
  TIME(seek_animation, model, 1);
  TIME(set_part_visible, model, "Hat", 0);
  TIME(set_anchor, model, "Tag", &anchor);
  TIME(set_texture, model, "Cloth", 0, &file);
  TIME(get_status, model, &status);
  TIME(remove_model, model);
  TIME(set_controls, kMain, nullptr);
  TIME(focus_part, kMain, "1", 1);
  TIME(move_camera, kMain, nullptr, 0);
  TIME(play_sound, kMain, nullptr, nullptr, nullptr);
}

// Prints each call's name, count, median, 99th percentile and longest time. With no cache, so that
// each load of the 10,000 nodes is a whole import.
void time_calls(const Job& job) {
  const test::TempDir folder;
  const std::string crowd = test::write_crowd(folder);
  const std::string crowd_text = test::read_file(crowd);
  CallTimes times;
  for (int round = 0; round < job.count; ++round) {
    std::optional<Host> made;
    times.time("create", [&] { return made.emplace(job.backend, ""), REPRISE_OK; });
    Host& host = *made;
    reprise_view second = 0;
    TIME(activate);
    TIME(open_file, kMain, crowd.c_str());
    times.time("attach", [&] { return host.attach(kMain); });
    TIME(add_view, &second);
    TIME(set_visible, second, 0);
    TIME(open_bytes, second, crowd_text.data(), crowd_text.size(), [](void*) {}, nullptr);
    TIME(close_map, second);
    TIME(remove_view, second);
    make_everyday_calls(host, times);
    make_avatar_calls(host, times);
    TIME(quit);
    TIME(reenter);
    TIME(pick, kMain, 1, 1, [](void*, const reprise_hit*) {}, nullptr);
    TIME(capture, kMain, 8, 8, [](auto...) {}, nullptr);
    while (host.heard(&Heard::dormant) == 0 || host.heard(&Heard::opened) == 0) {
      make_everyday_calls(host, times);
    }
    TIME(destroy_async);
    host.await(&Heard::destroyed, 1);
  }
  times.print();
}

}  // namespace
}  // namespace reprise::bench

int main(int argc, char** argv) try {
  using namespace reprise::bench;
  const std::map<std::string, void (*)(const Job&)> jobs = {{"visit", visit},
                                                            {"preload", preload},
                                                            {"cycle", cycle},
                                                            {"recycle", recycle},
                                                            {"captures", queue_captures},
                                                            {"calls", time_calls},
                                                            {"first", visit_with_driver_loaded},
                                                            {"closeup", visit_close_up},
                                                            {"list", show_list},
                                                            {"portrait", draw_portrait},
                                                            {"scroll", scroll}};
  if (argc < 5 || !jobs.contains(argv[1])) {
    throw std::runtime_error("usage: embedding_host JOB BACKEND CACHE_DIR COUNT [MODEL...]");
  }
  jobs.at(argv[1])({argv[2], argv[3], std::stoi(argv[4]), {argv + 5, argv + argc}});
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "embedding_host: %s\n", error.what());
  return 2;
}
