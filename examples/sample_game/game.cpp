// Gem Run: a whole game, written against Reprise's public headers.
#include <reprise/app.h>
#include <reprise/mixer.h>
#include <reprise/saves.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>

#include "hud.h"
#include "music.h"
#include "stage.h"

namespace gem_run {

using namespace reprise;

class Game final : public App {
  void configure(Settings& settings) override {
    settings.title = "Gem Run";
    settings.window_size = {960, 540};
    settings.gpu.msaa = 4;
    settings.draw_on_demand = true;  // So that a menu costs no frames.
  }

  Result<> start() override {
    Result<Shapes> shapes = Shapes::make();
    if (!shapes) return shapes.error();
    Result<Sounds> sounds = Sounds::make();
    if (!sounds) return sounds.error();
    stage_.emplace(engine().view().scene(), *shapes);
    sounds_ = *sounds;
    load();
    const Result<Voice> music = engine().mixer().play(sounds_.music, {.gain = 0.7F, .loop = true});
    if (!music) return music.error();
    return {};
  }

  void quit() override {
    stage_.reset();
    sounds_ = {};
  }

  void resize(View& view) override {
    stage_->fit(view.size());
    draw_hud(view, screen_, run_, best_);
  }

  void tick(float seconds) override {
    if (screen_ != Screen::Title && screen_ != Screen::Playing) return;
    if (screen_ == Screen::Title) run_.target_x = run_.best_x();
    const Cell hit = run_.advance(seconds);
    stage_->show(run_, hit, seconds);
    engine().view().request_frame();
    if (screen_ != Screen::Playing || hit == Cell::Empty) return;

    const PlayOptions where = {.pan = run_.x / (2 * kLaneWidth)};
    (void)engine().mixer().play(hit == Cell::Gem ? sounds_.gem : sounds_.crash, where);
    best_ = std::max(best_, run_.score);
    go_to(run_.is_over() ? Screen::Over : Screen::Playing);
  }

  void input(View& view, const Input& input) override {
    if (const auto* key = std::get_if<Key>(&input)) {
      if (key->phase == KeyPhase::Down) press(key->code);
    } else if (const auto* touch = std::get_if<Touch>(&input)) {
      if (touch->phase == TouchPhase::Down) {
        finger_ = touch->id;  // The newest finger steers.
        press(button_at(view, screen_, touch->x, touch->y));
      }
      if (touch->id != finger_) return;
      if (touch->phase == TouchPhase::Move && screen_ == Screen::Playing) {
        const auto side = static_cast<float>(std::min(view.size().width, view.size().height));
        run_.target_x += (touch->x - finger_x_) / side * 6;
      }
      finger_x_ = touch->x;
    }
  }

  // The system may kill a suspended game without a word, so this is the moment to save.
  void will_suspend() override {
    if (screen_ == Screen::Playing) go_to(Screen::Paused);
  }

  void press(KeyCode key) {
    const bool playing = screen_ == Screen::Playing;
    const float lane = std::round(run_.target_x / kLaneWidth);
    if (playing && key == KeyCode::Left) run_.target_x = (lane - 1) * kLaneWidth;
    if (playing && key == KeyCode::Right) run_.target_x = (lane + 1) * kLaneWidth;
    if (key == KeyCode::Back) playing ? press(Button::Pause) : engine().request_quit();
    if (key == KeyCode::Space || key == KeyCode::Enter || key == KeyCode::ButtonA) {
      press(playing ? Button::Pause : screen_ == Screen::Paused ? Button::Resume : Button::Play);
    }
  }

  void press(Button button) {
    if (button == Button::None) return;
    if (button == Button::Play || button == Button::Restart)
      run_ = {.seed = run_.seed * 31 + run_.next_row};
    go_to(button == Button::Pause ? Screen::Paused : Screen::Playing);
  }

  void go_to(Screen screen) {
    screen_ = screen;
    engine().mixer().set_game_paused(screen == Screen::Paused);
    draw_hud(engine().view(), screen_, run_, best_);
    if (screen == Screen::Paused || screen == Screen::Over) store();
  }

  // The best score and, after a space, the run that is under way.
  void store() {
    const std::string text = std::to_string(best_) + " " + (run_.is_over() ? "" : run_.to_text());
    const Result<> written = engine().saves().write("progress", {.version = 1, .data = text});
    written ? engine().log().info("saved " + text)
            : engine().log().warning(written.error().message);
  }

  void load() {
    std::optional<Run> unfinished;
    if (const Result<Save> saved = engine().saves().read("progress")) {
      const char* end = saved->data.data() + saved->data.size();
      unfinished = Run::from_text({std::from_chars(saved->data.data(), end, best_).ptr, end});
    }
    if (unfinished) engine().log().info("continuing " + unfinished->to_text());
    run_ = unfinished.value_or(Run());
    screen_ = unfinished ? Screen::Paused : Screen::Title;
    engine().mixer().set_game_paused(screen_ == Screen::Paused);
    stage_->show(run_, Cell::Empty, 0);
  }

  std::optional<Stage> stage_;
  Sounds sounds_;
  Screen screen_ = Screen::Title;
  Run run_;
  int best_ = 0;
  int finger_ = 0;
  float finger_x_ = 0;
};

}  // namespace gem_run

REPRISE_APP(gem_run::Game)
