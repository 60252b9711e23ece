// Visits beside the bare driver and Filament, and what lists of models cost:
//   embedding_bench [return|first|list|scroll|heap|calls|views|captures]...
#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <iterator>
#include <map>
#include <span>
#include <stdexcept>

#include "figures.h"
#include "filament_peer.h"
#include "render/median.h"
#include "rows.h"
#include "support/xvfb.h"

namespace reprise::bench {
namespace {

constexpr int kVisits = 30;
constexpr const char* kBackends[] = {"gles", "vulkan"};

std::string model(const std::string& path) { return test::shared_path("assets/models/" + path); }
std::string cesium_man() { return model("CesiumMan/glTF-Binary/CesiumMan.glb"); }
std::string water_bottle() { return model("WaterBottle/glTF/WaterBottle.gltf"); }

std::string run_program(std::vector<std::string> arguments) {
  arguments[0] = test::build_path("bench/bin/" + arguments[0]);
  const test::Finished finished = test::run(arguments);
  if (finished.status != 0) throw std::runtime_error(arguments[0] + " failed: " + finished.err);
  return finished.out;
}

std::string run_host(const char* job, const char* backend, const test::TempDir& cache, int count,
                     std::vector<std::string> models = {}) {
  models.insert(models.begin(),
                {"embedding_host", job, backend, cache.path(), std::to_string(count)});
  return run_program(models);
}

// Of every visit but the first, which also loads the driver's libraries.
double return_time(const std::vector<Cycle>& cycles) {
  std::vector<double> times;
  for (std::size_t at = 1; at < cycles.size(); ++at) times.push_back(cycles[at].milliseconds);
  return median(times);
}

double filament_visit_time(const std::string& path) {
  std::unique_ptr<FilamentPeer> peer;
  return milliseconds([&] {
    auto made = FilamentPeer::create(path, {kSide, kSide});
    if (!made) throw std::runtime_error(made.error().message);
    peer = *std::move(made);
    peer->draw(0);
  });
}

double filament_return_time() {
  const test::Xvfb server;
  setenv("DISPLAY", server.display().c_str(), 1);
  std::vector<Cycle> cycles(kVisits);
  for (Cycle& cycle : cycles) cycle.milliseconds = filament_visit_time(cesium_man());
  unsetenv("DISPLAY");
  return return_time(cycles);
}

void print_remainder(const char* when, const Cycle& ours, const Cycle& bare) {
  const double above = (ours.after.anonymous_kib - bare.after.anonymous_kib) / 1024.0;
  std::printf("  RssAnon after %s: %.1f MiB, bare driver %.1f: %+.1f (at most +4: %s)\n", when,
              ours.after.anonymous_kib / 1024.0, bare.after.anonymous_kib / 1024.0, above,
              verdict(above <= 4));
}

void measure_water_bottle(const char* backend, const test::TempDir& cache) {
  const Cycle cold = parse_cycles(run_host("closeup", backend, cache, 1, {water_bottle()})).at(0);
  const auto bare = parse_cycles(run_program({"bare_driver", backend, std::to_string(kVisits)}));
  const auto ours = parse_cycles(run_host("closeup", backend, cache, kVisits, {water_bottle()}));
  if (ours.at(0).texture_bytes != bare.at(0).texture_bytes) {
    throw std::runtime_error("the bare driver does not upload as much as the engine");
  }
  const double ratio = return_time(ours) / return_time(bare);
  std::printf(
      "  WaterBottle close up: %.1f ms, bare driver %.1f: %.2f times as long (at most 2: %s)\n",
      return_time(ours), return_time(bare), ratio, verdict(ratio <= 2));
  std::printf("  The same with an empty cache: %.0f ms\n", cold.milliseconds);
  print_remainder("the quit from that", cold, bare.front());
  print_remainder("the first quit", ours.front(), bare.front());
  print_remainder("the 30th quit", ours.back(), bare.back());
  const auto worst = std::ranges::max_element(ours, {}, [&](const Cycle& it) {
    return it.after.anonymous_kib - bare.at(&it - ours.data()).after.anonymous_kib;
  });
  print_remainder("the worst quit", *worst, bare.at(worst - ours.begin()));
  std::printf("  Threads and descriptors as before activate, after every quit: %s\n",
              verdict(std::ranges::all_of(ours, [](const Cycle& it) {
                return it.after.threads == 0 && it.after.descriptors == 0;
              })));
  std::printf("  The same picture on every visit: %s\n",
              verdict(std::ranges::all_of(ours, [&](const Cycle& it) {
                return it.picture != 0 && it.picture == cold.picture;
              })));
}

void measure_return() {
  const double filament = filament_return_time();
  for (const char* backend : kBackends) {
    std::printf("%s: reenter to the first whole frame (median of %d)\n", backend, kVisits - 1);
    const test::TempDir cache;
    const double ours =
        return_time(parse_cycles(run_host("visit", backend, cache, kVisits, {cesium_man()})));
    std::printf("  CesiumMan: %.1f ms, Filament %.1f: %.1f times as fast (at least 3: %s)\n", ours,
                filament, filament / ours, verdict(filament >= 3 * ours));
    measure_water_bottle(backend, cache);
    std::istringstream times(run_host("preload", backend, cache, 5, {water_bottle()}));
    std::printf("  WaterBottle, preloaded: %.1f ms from attach\n",
                median({std::istream_iterator<double>(times), {}}));
  }
}

// In turns, so that a busy machine slows all alike. Both processes have loaded the driver before.
void measure_first_visit() {
  constexpr int kTurns = 7;
  const test::Xvfb server;
  std::vector<double> filament;
  std::map<std::string, std::vector<double>> cold;
  std::map<std::string, std::vector<double>> warm;
  for (int turn = 0; turn <= kTurns; ++turn) {
    setenv("DISPLAY", server.display().c_str(), 1);
    const double theirs = filament_visit_time(water_bottle());
    unsetenv("DISPLAY");
    if (turn == 0) continue;
    filament.push_back(theirs);
    for (const char* backend : kBackends) {
      const test::TempDir cache;
      const auto visits = parse_cycles(run_host("first", backend, cache, 2, {water_bottle()}));
      cold[backend].push_back(visits.at(0).milliseconds);
      warm[backend].push_back(visits.at(1).milliseconds);
    }
  }
  for (const char* backend : kBackends) {
    std::printf("%s: WaterBottle to its first whole frame (median of %d), Filament %.0f ms\n",
                backend, kTurns, median(filament));
    const auto print = [&](const char* cache, double ours, double least) {
      const double ratio = median(filament) / ours;
      std::printf("  With %s cache: %.1f ms, %.1f times as fast (at least %g: %s)\n", cache, ours,
                  ratio, least, verdict(ratio >= least));
    };
    print("an empty", median(cold[backend]), 2.5);
    print("a warm", median(warm[backend]), 10);
  }
}

// In MiB, as embedding_host's print_memory has it.
struct Memory {
  explicit Memory(std::istream& words) {
    if (!(words >> textures >> anonymous)) throw std::runtime_error("a figure is missing");
    textures /= 1 << 20;
    anonymous /= 1 << 10;
  }

  double textures = 0;
  double anonymous = 0;
};

void measure_list() {
  const test::TempDir folder;
  const std::vector<std::string> rows = write_rows(folder, 30);
  for (const char* backend : kBackends) {
    std::printf("%s: thirty views of 96 x 96, each with four maps of 2048 x 2048\n", backend);
    const test::TempDir cache;
    std::istringstream words(run_host("list", backend, cache, 1, rows));
    const Memory before(words);
    const Memory shown(words);
    std::string captured;
    words >> captured;
    const Memory after(words);
    const double more = shown.anonymous - before.anonymous;
    std::printf("  Textures %.1f MiB (at most 48: %s), RssAnon %+.1f (at most +128: %s)\n",
                shown.textures, verdict(shown.textures <= 48), more, verdict(more <= 128));
    std::printf("  After a capture: textures %.1f MiB, RssAnon %+.1f\n", after.textures,
                after.anonymous - before.anonymous);
    const test::TempDir other_cache;
    const std::string alone = run_host("portrait", backend, other_cache, 1, {rows[0]});
    std::printf("  That capture, of 1024 x 1024, equals the model drawn alone: %s\n",
                verdict(captured != "0" && captured + "\n" == alone));
  }
}

// The second time also starts at the top, which is the worst order for a cache.
void measure_scroll() {
  constexpr int kRows = 300;
  const test::TempDir folder;
  const std::vector<std::string> rows = write_rows(folder, kRows);
  for (const char* backend : kBackends) {
    std::printf("%s: twelve views go twice through 300 such rows\n", backend);
    const test::TempDir cache;
    std::istringstream words(run_host("scroll", backend, cache, 2, rows));
    std::vector<double> times[2];
    std::vector<Memory> held;
    for (int turn = 0; turn < 2 * kRows; ++turn) {
      words >> times[turn / kRows].emplace_back();
      if ((turn + 1) % (kRows / 10) == 0) held.emplace_back(words);
    }
    std::printf("  A new row: %.1f ms; one seen before: %.1f ms (at most 20: %s)\n",
                median(times[0]), median(times[1]), verdict(median(times[1]) <= 20));
    const double textures = std::ranges::max(held, {}, &Memory::textures).textures;
    const double growth =
        std::ranges::max(held, {}, &Memory::anonymous).anonymous - held[0].anonymous;
    std::printf("  Textures %.1f MiB, and %.1f at most; RssAnon %+.1f at most (flat, to +8: %s)\n",
                held[0].textures, textures, growth,
                verdict(textures == held[0].textures && growth <= 8));
    std::printf("  RssAnon MiB at each 30th row:");
    for (const Memory& it : held) std::printf(" %.1f", it.anonymous);
    std::uintmax_t cached = 0;
    for (const auto& entry : std::filesystem::directory_iterator(cache.path())) {
      if (entry.is_regular_file()) cached += entry.file_size();
    }
    std::printf("\n  The cache holds %ju MiB\n", cached >> 20U);
    std::fflush(stdout);
  }
}

// An allocator rounds sizes as it likes, so the bytes may differ by less than one for each turn.
void print_growth(const Holdings& from, const Holdings& to, int turns) {
  std::printf(
      "  Heap %+jd blocks and %+jd bytes, threads %+ld, descriptors %+ld (none: %s); "
      "RssAnon %.1f to %.1f MiB\n",
      to.blocks - from.blocks, to.bytes - from.bytes, to.process.threads - from.process.threads,
      to.process.descriptors - from.process.descriptors,
      verdict(to.blocks <= from.blocks && to.bytes - from.bytes < turns &&
              to.process.threads == from.process.threads &&
              to.process.descriptors == from.process.descriptors),
      from.process.anonymous_kib / 1024.0, to.process.anonymous_kib / 1024.0);
}

void measure_heap() {
  for (const char* backend : {"null", "gles", "vulkan"}) {
    std::printf("%s: from the second quit from CesiumMan to the 1,000th\n", backend);
    const test::TempDir cache;
    const auto held = parse_holdings(run_host("cycle", backend, cache, 1000, {cesium_man()}));
    print_growth(held.at(0), held.at(1), 1000);
  }
}

void measure_views() {
  for (const char* backend : {"null", "gles", "vulkan"}) {
    std::printf("%s: twelve views, from the 100th time that all are replaced to the 1,000th\n",
                backend);
    const test::TempDir cache;
    const auto held =
        parse_holdings(run_host("recycle", backend, cache, 1000,
                                {model("KenneyCoin/coin.glb"), model("KenneyFlag/flag.glb"),
                                 model("KenneyCharacter/character.glb")}));
    print_growth(held.at(1), held.back(), 1000);
    std::printf("  At each 100th, heap blocks / RssAnon MiB:");
    for (const Holdings& it : std::span(held).subspan(1)) {
      std::printf(" %jd/%.1f", it.blocks, it.process.anonymous_kib / 1024.0);
    }
    std::printf("\n");
    std::printf("  Threads: %ld, and %ld with one view (the same: %s)\n",
                held.back().process.threads, held[0].process.threads,
                verdict(held.back().process.threads == held[0].process.threads));
  }
}

void measure_captures() {
  const test::TempDir cache;
  std::puts("null: captures that are queued at once (median of 5)");
  for (const int few : {500, 2000}) {
    std::vector<double> times[2];
    for (int run = 0; run < 10; ++run) {
      const int count = run % 2 == 0 ? few : 10 * few;
      times[run % 2].push_back(
          std::stod(run_host("captures", "null", cache, count, {cesium_man()})));
    }
    const double ratio = median(times[1]) / median(times[0]);
    std::printf("  %d: %.1f ms; %d: %.1f ms, %.1f times as long (at most 12: %s)\n", few,
                median(times[0]), 10 * few, median(times[1]), ratio, verdict(ratio <= 12));
  }
}

void measure_calls() {
  struct Call {
    std::string name;
    int count = 0;
    double median = 0, p99 = 0, longest = 0;
  };
  for (const char* backend : kBackends) {
    const test::TempDir cache;
    std::istringstream words(run_host("calls", backend, cache, 200));
    std::vector<Call> calls;
    for (Call it; words >> it.name >> it.count >> it.median >> it.p99 >> it.longest;) {
      calls.push_back(it);
    }
    std::ranges::sort(calls, std::greater(), &Call::p99);
    std::printf("%s: the slowest of %zu kinds of call while 10,000 nodes load (ms)\n", backend,
                calls.size());
    calls.resize(5);
    for (const Call& it : calls) {
      std::printf("  %-16s median %.3f, p99 %.3f (at most 1: %s), longest of %d %.3f\n",
                  it.name.c_str(), it.median, it.p99, verdict(it.p99 <= 1), it.count, it.longest);
    }
  }
}

}  // namespace
}  // namespace reprise::bench

int main(int argc, char** argv) try {
  using namespace reprise::bench;
  if (!reprise::test::has_shared_folder()) {
    std::puts("Embedding: skipped, because no shared/ folder lies beside the checkout");
    return 0;
  }
  const std::map<std::string, void (*)()> parts = {
      {"return", measure_return}, {"first", measure_first_visit}, {"list", measure_list},
      {"scroll", measure_scroll}, {"heap", measure_heap},         {"calls", measure_calls},
      {"views", measure_views},   {"captures", measure_captures}};
  std::vector<std::string> wanted(argv + 1, argv + argc);
  if (wanted.empty())
    wanted = {"return", "first", "list", "scroll", "heap", "calls", "views", "captures"};
  for (const std::string& name : wanted) {
    if (!parts.contains(name)) throw std::runtime_error("there is no part \"" + name + "\"");
    parts.at(name)();
    std::fflush(stdout);
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "embedding_bench: %s\n", error.what());
  return 2;
}
