// Fails each allocation of a visit in turn. The engine goes on or quits, the process lives, nothing
// leaks, and each request that was accepted is answered once.
#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <filesystem>
#include <numeric>
#include <random>

#include "c_api/embedded.h"
#include "support/allocation_counter.h"
#include "support/eventually.h"

namespace reprise::test {
namespace {

std::string textured_card() {
  std::string model = card_model(true);
  const auto insert_after = [&](std::string_view place, const std::string& text) {
    model.insert(model.find(place) + place.size(), text);
  };
  insert_after(R"("attributes": {)", R"("TEXCOORD_0": 5, )");
  insert_after(R"(128, "componentType": 5126, "type": "VEC3", "count": 2})",
               R"(, {"bufferView": 0, "componentType": 5126, "type": "VEC2", "count": 4})");
  insert_after(R"("pbrMetallicRoughness": {)", R"("baseColorTexture": {"index": 0}, )");
  insert_after("{", R"("textures": [{"source": 0}], "images": [{"uri": "data:image/png;base64,)"
                    "iVBORw0KGgoAAAANSUhEUgAAAAIAAAACCAIAAAD91JpzAAAADklEQVR4nGP4"
                    "DwYMEAoAU7oL9ZisIGcAAAAASUVORK5CYII="
                    R"("}], )");
  return model;
}

// Nothing of the host's side allocates, so each failure is the engine's.
class Visit {
 public:
  Visit(const TempDir& folder, std::uint32_t flags, const char* arguments)
      : path_(folder / "card.gltf"), cache_(folder / "cache") {
    config_.flags = REPRISE_CONFIG_HEADLESS | flags;
    config_.arguments = arguments;
    config_.cache_dir = cache_.c_str();
    config_.user = this;
    config_.on_log = [](auto...) {};
    config_.on_state = [](void* self, reprise_state state) {
      of(self).dormant_ += state == REPRISE_STATE_DORMANT ? 1 : 0;
    };
    config_.on_error = [](void* self, auto...) { ++of(self).errors_; };
    config_.on_event = [](void* self, const reprise_event* event) {
      Visit& visit = of(self);
      if (event->type == REPRISE_EVENT_READY) ++visit.ready_;
      if (event->type == REPRISE_EVENT_OPENED) ++visit.opened_.at(event->request);
      if (event->result != REPRISE_OK) ++visit.errors_;
    };
  }

  void run() {
    while (!accepted(reprise_create(&config_, &engine_))) {
    }
    const reprise_surface surface = {sizeof surface, 16, 16};
    const reprise_material paint = {sizeof paint, REPRISE_MATERIAL_ROUGHNESS};
    insist([&] { return reprise_attach(engine_, kMain, &surface); });
    const reprise_request file = open({.kind = REPRISE_SOURCE_FILE, .path = path_.c_str()});
    insist([&] { return reprise_set_material(engine_, kMain, "Paint", &paint); });
    show(reprise_activate);
    ask_and_quit();
    EXPECT_EQ(opened_.at(file), 1);

    const reprise_request bytes = open({.kind = REPRISE_SOURCE_BYTES,
                                        .bytes = model_.data(),
                                        .size = model_.size(),
                                        .release = answer,
                                        .user = this});
    show(reprise_reenter);
    ask_and_quit();
    EXPECT_EQ(opened_.at(bytes), 1);
    show(reprise_reenter);
    if (accepted(reprise_detach_async(engine_, kMain, answer, this))) ++asked_;
    insist([&] { return reprise_destroy(engine_); });
    EXPECT_EQ(answered_, asked_);
  }
  int errors() const { return errors_; }

 private:
  static Visit& of(void* self) { return *static_cast<Visit*>(self); }
  static void answer(void* self) { ++of(self).answered_; }

  bool accepted(reprise_result result) {
    errors_ += result == REPRISE_FULL ? 1 : 0;
    // An engine that has just quit by itself refuses much.
    EXPECT_TRUE(result == REPRISE_OK || result == REPRISE_FULL || result == REPRISE_WRONG_STATE);
    return result == REPRISE_OK;
  }
  template <class Call>
  void insist(const Call& call) {
    const reprise_result result = call();
    if (!accepted(result) && result == REPRISE_FULL) accepted(call());
  }
  template <class Condition>
  void await(const Condition& holds) {
    EXPECT_TRUE(eventually(
        [&] {
          if ((config_.flags & REPRISE_CONFIG_MANUAL) != 0) accepted(reprise_step(engine_, 0));
          return holds();
        },
        std::chrono::seconds(20)));
  }

  reprise_request open(reprise_source source) {
    source.struct_size = sizeof source;
    reprise_request request = 0;
    insist([&] {
      asked_ += source.release != nullptr ? 1 : 0;
      return reprise_open(engine_, kMain, &source, &request);
    });
    return request;
  }
  void show(reprise_result (*start)(reprise_engine)) {
    const int ready = ready_;
    insist([&] { return start(engine_); });
    await([&] { return ready_ > ready || dormant_ > quits_; });
  }
  void ask_and_quit() {
    const int before = asked_ - answered_;
    const auto captured = [](void* self, reprise_result result, auto...) {
      of(self).errors_ += result == REPRISE_OK ? 0 : 1;
      answer(self);
    };
    const auto picked = [](void* self, auto...) { answer(self); };
    if (accepted(reprise_capture(engine_, kMain, 16, 16, captured, this))) ++asked_;
    if (accepted(reprise_pick(engine_, kMain, 8, 8, picked, this))) ++asked_;
    accepted(reprise_send_touch(engine_, kMain, REPRISE_PHASE_DOWN, 0, 1, 1));
    await([&] { return asked_ - answered_ <= before; });
    insist([&] { return reprise_quit(engine_); });
    ++quits_;
    await([&] { return dormant_ == quits_; });
  }

  const std::string model_ = card_model();
  const std::string path_;
  const std::string cache_;
  reprise_config config_ = {sizeof config_};
  reprise_engine engine_ = 0;
  int asked_ = 0;
  int quits_ = 0;
  std::atomic<int> answered_ = 0, ready_ = 0, dormant_ = 0, errors_ = 0;
  std::array<std::atomic<int>, 8> opened_{};
};

// `visits` of the allocations fail, one in each visit, in a seeded order.
void fail_allocations(std::uint32_t flags, const char* arguments, std::size_t visits) {
  const TempDir folder;
  folder.write("card.gltf", textured_card());
  std::uint64_t allocations = 0;
  int errors = 0;
  const auto visit = [&](std::uint64_t failing) {
    std::filesystem::remove_all(folder / "cache");
    Visit host(folder, flags, arguments);
    allocations = allocations_in_process();
    fail_allocation(failing);
    host.run();
    fail_allocation(0);
    allocations = allocations_in_process() - allocations;
    errors += host.errors();
  };
  visit(0);
  visit(0);
  ASSERT_EQ(errors, 0);

  std::vector<std::uint64_t> order(allocations);
  std::iota(order.begin(), order.end(), 1);
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the run must repeat.
  std::shuffle(order.begin(), order.end(), random);
  if (std::getenv("REPRISE_EVERY_ALLOCATION") == nullptr)
    order.resize(std::min(order.size(), visits));
  for (const std::uint64_t failing : order) {
    const std::int64_t blocks = live_heap().blocks;
    visit(failing);
    const std::int64_t leaked = live_heap().blocks - blocks;
    ASSERT_EQ(leaked, 0) << "after allocation " << failing;
    ASSERT_FALSE(testing::Test::HasFailure()) << "after allocation " << failing;
  }
  EXPECT_GT(errors, order.size() / 2) << "most failures reach the host";
}

// An engine whose callbacks only count, so that the heap can stay full.
struct Quiet {
  explicit Quiet(const std::string& model) {
    reprise_config config = {sizeof config, REPRISE_CONFIG_HEADLESS};
    config.arguments = "--gpu=null";
    config.user = this;
    config.on_log = [](auto...) {};
    config.on_event = [](void* self, const reprise_event* event) {
      Quiet& host = *static_cast<Quiet*>(self);
      if (event->type == REPRISE_EVENT_OPENED) host.opened = event->result;
      if (event->type == REPRISE_EVENT_READY && event->result == REPRISE_OK) ++host.ready;
    };
    const reprise_surface surface = {sizeof surface, 8, 8};
    EXPECT_OK(reprise_create(&config, &engine));
    EXPECT_OK(reprise_attach(engine, kMain, &surface));
    EXPECT_OK(reprise_open_bytes(engine, kMain, model.data(), model.size(), nullptr, nullptr));
    EXPECT_OK(reprise_activate(engine));
    EXPECT_TRUE(eventually([&] { return ready == 1; }));
  }
  ~Quiet() {
    limit_heap(0);
    reprise_destroy(engine);
  }

  reprise_engine engine = 0;
  std::atomic<int> ready = 0, answers = 0;
  std::atomic<reprise_result> opened = -1;
};

TEST(OutOfMemoryTest, AnEngineThatHasFilledTheHeapStillAnswersAndQuits) {
  for (const int spare : {0, 3'000, 100'000, 1'500'000}) {
    Quiet host(card_model());
    const auto count = [](void* sum, auto...) { ++*static_cast<std::atomic<int>*>(sum); };
    limit_heap(live_heap().bytes + spare);
    int asked = 0;
    while (asked < 20'000 &&
           reprise_capture(host.engine, kMain, 8, 8, count, &host.answers) == REPRISE_OK) {
      ++asked;
    }
    reprise_quit(host.engine);  // Unless it has quit by itself.
    const bool has_quit =
        eventually([&] { return reprise_get_state(host.engine) == REPRISE_STATE_DORMANT; });
    limit_heap(0);
    EXPECT_TRUE(has_quit) << spare;
    EXPECT_EQ(host.answers, asked) << spare;
  }
}

TEST(OutOfMemoryTest, ALoadThatRanOutOfMemoryIsTriedAgain) {
  Quiet host(card_model());
  std::string large = card_model();
  large.insert(1, R"("extras": ")" + std::string(400'000, 'x') + R"(", )");
  limit_heap(live_heap().bytes + 200'000);
  ASSERT_OK(reprise_open_bytes(host.engine, kMain, large.data(), large.size(), [](void*) {}, {}));
  ASSERT_TRUE(eventually([&] { return host.opened == REPRISE_FULL; }));
  limit_heap(0);
  EXPECT_TRUE(eventually([&] { return host.ready == 2; }));
  EXPECT_EQ(host.opened, REPRISE_FULL) << "an open is answered once";
  reprise_destroy(host.engine);  // Before the bytes go.
}

TEST(OutOfMemoryTest, Manual) { fail_allocations(REPRISE_CONFIG_MANUAL, "--gpu=null", 300); }
TEST(OutOfMemoryTest, Pipelined) { fail_allocations(0, "--gpu=null", 80); }
TEST(OutOfMemoryTest, Single) { fail_allocations(0, "--gpu=null --threads=single", 50); }

}  // namespace
}  // namespace reprise::test
