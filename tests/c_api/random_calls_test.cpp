#include <atomic>
#include <random>
#include <thread>

#include "c_api/embedded.h"
#include "support/eventually.h"
#include "support/figure.h"

namespace reprise::test {
namespace {

// One thread's calls, with right and wrong names, and with handles that another may have removed.
class Caller {
 public:
  Caller(Embedded& engine, std::atomic<reprise_view>& newest, unsigned seed)
      : engine_(engine), newest_(newest), random_(seed) {}

  void call() {
    const reprise_view model = any_model();
    const int kind = number(4);
    const reprise_result result = kind == 0   ? call_engine()
                                  : kind == 1 ? call_view()
                                              : call_model(model);
    const bool is_gone = result == REPRISE_NOT_FOUND && kind > 1;
    EXPECT_TRUE(result == REPRISE_OK || result == REPRISE_WRONG_STATE || is_gone)
        << reprise_last_error();
  }

 private:
  int number(int below) { return static_cast<int>(random_() % below); }
  float fraction() { return static_cast<float>(number(100)) / 100; }
  const char* one_of(std::initializer_list<const char*> names) {
    return names.begin()[number(static_cast<int>(names.size()))];
  }
  reprise_view any_model() {
    return number(2) == 0 ? kMain : std::max<int>(static_cast<int>(newest_) - number(3), kMain);
  }
  const char* node() { return one_of({"Card", "Hand", "Spine", "Tail"}); }
  reprise_source file() {
    return {sizeof(reprise_source), REPRISE_SOURCE_ASSET,
            one_of({"body.glb", "body.glb", "sleeve.glb", "alien.glb", "card.gltf", "none"})};
  }

  reprise_result call_engine() {
    switch (number(12)) {
      case 0:
        return reprise_pause(engine_);
      case 1:
      case 2:
        return reprise_resume(engine_);
      case 3:
        return reprise_quit(engine_);
      case 4:
        return reprise_detach(engine_, kMain);
      case 5:
        return engine_.attach();
      case 6:
        return reprise_resize(engine_, kMain, 20, 10);
      case 7:
        return reprise_pick(engine_, kMain, 1, 1, [](void*, const reprise_hit*) {}, nullptr);
      case 8:
        return reprise_capture(engine_, kMain, 8, 8, [](void*, auto...) {}, nullptr);
      default:
        return reprise_reenter(engine_);
    }
  }

  reprise_result call_view() {
    const reprise_camera camera = {sizeof camera, 360 * fraction(), 0, 2 * fraction(), fraction()};
    const reprise_controls controls = {
        sizeof controls, static_cast<uint32_t>(number(32)), {-9, 9}, {0, 9}, {1, 2}, fraction()};
    const reprise_source sound = {sizeof sound, REPRISE_SOURCE_ASSET, one_of({"beep.wav", "none"})};
    const reprise_sound options = {sizeof options, static_cast<uint32_t>(number(2)), 1, fraction(),
                                   one_of({"Shrink", nullptr})};
    const reprise_placement placement = {sizeof placement, number(4), {}, {}, {}, node()};
    reprise_view added = 0;
    switch (number(6)) {
      case 0:
        return reprise_move_camera(engine_, kMain, &camera, fraction());
      case 1:
        return reprise_focus_part(engine_, kMain, node(), fraction());
      case 2:
        return reprise_set_controls(engine_, kMain, &controls);
      case 3:
        return reprise_play_sound(engine_, kMain, number(4) == 0 ? nullptr : &sound, &options,
                                  nullptr);
      case 4:
        return reprise_send_touch(engine_, kMain, number(4), number(2), 32 * fraction(),
                                  fraction());
      default:
        const reprise_result result = reprise_add_model(engine_, kMain, &placement, &added);
        if (result != REPRISE_OK) return result;
        newest_ = added;
        (void)reprise_remove_model(engine_, added - 4);
        return result;
    }
  }

  reprise_result call_model(reprise_view model) {
    const reprise_source source = file();
    const reprise_animation options = {
        sizeof options, static_cast<uint32_t>(number(8)), fraction(), fraction(), 0, any_model()};
    const reprise_placement placement = {
        sizeof placement, model == kMain ? 0 : number(4), {fraction()}, {}, {}, node()};
    const reprise_anchor anchor = {sizeof anchor, 0, {}, {0, 0, 1}, node()};
    const std::array<std::uint8_t, 4> pixel{};
    const reprise_source pixels = {
        sizeof pixels, REPRISE_SOURCE_PIXELS, {}, {}, pixel.data(), 4, {}, {}, 1, 1};
    reprise_status status = {sizeof status};
    float seconds = 0;
    switch (number(14)) {
      case 0:
        return engine_.open(card_model(), model);
      case 1:
        return reprise_set_morph(engine_, model, "Shrink", 1);
      case 2:
        return reprise_play_animation(engine_, model, one_of({"Wave", "Stay", nullptr}), &options);
      case 3:
        return reprise_play_layer(engine_, model, node(), "Kick", &options);
      case 4:
        return reprise_stop_layer(engine_, model, node(), fraction());
      case 5:
        return reprise_seek_animation(engine_, model, fraction());
      case 6:
        return reprise_place_model(engine_, model, &placement);
      case 7:
        return reprise_set_part_visible(engine_, model, node(), number(2));
      case 8:
        return reprise_set_anchor(engine_, model, node(), number(3) == 0 ? nullptr : &anchor);
      case 9:
        return reprise_set_texture(engine_, model, "Paint", number(5),
                                   number(2) == 0 ? &pixels : &source);
      case 10:
        return reprise_get_status(engine_, model, &status);
      case 11:
        return model == kMain ? REPRISE_OK : reprise_get_duration(engine_, model, 0, &seconds);
      default:
        return reprise_open(engine_, model, &source, nullptr);
    }
  }

  Embedded& engine_;
  std::atomic<reprise_view>& newest_;
  std::mt19937 random_;
};

void start(Embedded& engine) {
  engine.folder.write("body.glb", Figure{}.glb());
  engine.folder.write("sleeve.glb", Figure{.body = false, .sleeve = true}.glb());
  engine.folder.write("alien.glb", Figure{.prefix = "Alien"}.glb());
  engine.folder.write("card.gltf", card_model());
  engine.folder.write("beep.wav", loud_wav(400));
  ASSERT_OK(reprise_activate(engine));
}

void quiet_without_gpu(reprise_config& config) {
  config.arguments = "--gpu=null";
  config.on_log = [](void*, int32_t, const char*) {};
}

TEST(CApiTest, ThreadsMayCallAtRandomWhileOneDestroys) {
  Embedded engine(quiet_without_gpu);
  start(engine);
  std::atomic<int> made = 0;
  std::atomic<reprise_view> newest = kMain;
  std::vector<std::thread> threads;
  for (const unsigned seed : {1, 2, 3}) {
    threads.emplace_back([&, seed] {
      for (Caller caller(engine, newest, seed);
           reprise_get_state(engine) != REPRISE_STATE_DESTROYED; ++made) {
        caller.call();
      }
    });
  }
  EXPECT_TRUE(eventually([&] { return made > 6000; }));
  EXPECT_OK(reprise_destroy(engine));
  EXPECT_EQ(engine.lines().back(), "state 4");
  for (std::thread& thread : threads) thread.join();
}

// Here each load ends and each frame is drawn, which the threads' calls seldom leave time for.
TEST(CApiTest, RandomCallsBetweenFramesNeverFailTheEngine) {
  Embedded engine([](reprise_config& config) {
    quiet_without_gpu(config);
    config.flags |= REPRISE_CONFIG_MANUAL;
  });
  start(engine);
  std::atomic<reprise_view> newest = kMain;
  Caller caller(engine, newest, 4);
  for (int i = 0; i < 4000; ++i) {
    caller.call();
    if (i % 2 != 0) continue;
    EXPECT_OK(reprise_step(engine, 0.05F));
  }
  for (const std::string& line : engine.lines()) EXPECT_FALSE(line.starts_with("error 0")) << line;
}

}  // namespace
}  // namespace reprise::test
