// A game that logs its input and what it loads, for the tests of scripts, --fast and reloading.
#include <string>

#include "reprise/app.h"
#include "reprise/environment_map.h"
#include "reprise/mixer.h"
#include "reprise/scene.h"

namespace {

using namespace reprise;

class LoopGame final : public App {
  Result<> start() override {
    const auto file = engine().files().open("music.ogg");
    const Result<Sound> sound = file ? Sound::stream(*file) : file.error();
    if (sound) (void)engine().mixer().play(*sound);
    return {};
  }

  void tick(float /*seconds*/) override {
    const TraceZone zone(engine().trace(), "game logic");
    engine().trace().counter("ticks", ++ticks_);
    if (ticks_ == 2) load();
  }

  void load() {
    engine().load_model("models/model.gltf", [this](Result<std::shared_ptr<const Model>> model) {
      if (!model) return;
      const Node copy = engine().view().scene().spawn(*model);
      (void)engine().view().scene().play(copy, "Run");
      say("loaded");
    });
    engine().load_environment("sky.hdr", [this](Result<std::shared_ptr<const EnvironmentMap>> map) {
      if (!map) return;
      Environment environment;
      environment.map = *map;
      environment.sky = true;
      engine().view().scene().set_environment(environment);
      say("lit");
    });
  }

  void input(View& /*view*/, const Input& input) override {
    const auto number = [](auto value) { return " " + std::to_string(static_cast<int>(value)); };
    if (const auto* touch = std::get_if<Touch>(&input)) {
      say("touch" + number(touch->phase) + number(touch->id) + number(touch->x) + number(touch->y));
      if (touch->phase == TouchPhase::Up) engine().view().scene().set_background({0, 1, 0, 1});
    } else if (const auto* key = std::get_if<Key>(&input)) {
      say("key" + number(key->phase) + number(key->code));
      if (key->code == KeyCode::F1) (void)engine().keyboard().open({});
    } else if (const auto* text = std::get_if<Text>(&input)) {
      say("text " + std::string(text->utf8) + number(text->composing.end) +
          number(text->submitted));
    } else if (const auto* axis = std::get_if<Axis>(&input)) {
      say("axis" + number(axis->axis) + number(axis->value * 100));
    }
  }

  void file_changed(std::string_view path) override { say("changed " + std::string(path)); }
  void say(const std::string& text) { engine().log().info(text + " at " + std::to_string(ticks_)); }

  int ticks_ = 0;
};

}  // namespace

REPRISE_APP(LoopGame)
