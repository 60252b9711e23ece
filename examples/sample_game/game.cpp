// Gem Run: a whole game, written against Reprise's public headers.
#include <reprise/app.h>
#include <reprise/mixer.h>
#include <reprise/phone.h>
#include <reprise/saves.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <utility>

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
    Result<Pictures> pictures = Pictures::make();
    if (!pictures) return pictures.error();
    stage_.emplace(engine().view().scene(), *shapes, *pictures);
    sounds_ = *sounds;
    hud_ = {.pictures = *pictures, .words = &Words::for_player(phone(engine()))};
    // The game does without any service that a host lacks, so it ignores these results.
    (void)phone(engine()).on_locales_changed([this] {
      hud_.words = &Words::for_player(phone(engine()));
      engine().log().info("speaking " + std::string(hud_.words->language));
      draw_hud();
    });
    load();
    const Result<Voice> music = engine().mixer().play(sounds_.music, {.gain = 0.7F, .loop = true});
    if (!music) return music.error();
    return {};
  }

  void quit() override {
    stage_.reset();
    sounds_ = {};
    hud_ = {};
  }

  void resize(View& view) override {
    stage_->fit(view.size());
    draw_hud();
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
    (void)phone(engine()).haptic(hit == Cell::Gem ? Haptic::Tick : Haptic::HeavyClick);
    if (run_.score > best_.score) best_ = {.score = run_.score};
    go_to(run_.is_over() ? Screen::Over : Screen::Playing);
    if (run_.is_over() && run_.score > 0 && run_.score == best_.score && best_.name.empty())
      ask_name();
  }

  void input(View& view, const Input& input) override {
    if (const auto* key = std::get_if<Key>(&input)) {
      // Back counts when it is let go, since the player may still call its gesture off.
      if (key->phase == (key->code == KeyCode::Back ? KeyPhase::Up : KeyPhase::Down))
        press(key->code);
    } else if (const auto* touch = std::get_if<Touch>(&input)) {
      touched(view, *touch);
    } else if (const auto* text = std::get_if<Text>(&input)) {
      best_.name = text->utf8;
      hud_.selection = text->selection;
      hud_.composing = text->composing;
      go_to(text->submitted ? Screen::Over : Screen::Naming);
    }
  }

  // This also brings back a keyboard that the player has put away.
  void ask_name() {
    if (!engine().keyboard().open(hud_.name_field(engine().view(), best_))) return;
    hud_.selection = hud_.composing = {best_.name.size(), best_.name.size()};
    go_to(Screen::Naming);
  }

  // A drag steers, and so does a tap on either half: a drag from the screen's edge is Android's
  // Back.
  void touched(View& view, const Touch& touch) {
    const auto side = static_cast<float>(std::min(view.size().width, view.size().height));
    if (touch.phase == TouchPhase::Down) {
      paused_by_gesture_ = false;  // The last gesture ended with no Back.
      const Button button = hud_.button_at(view, screen_, touch.x, touch.y);
      finger_ = {.id = touch.id,
                 .x = touch.x,
                 .may_be_tap = button == Button::None};  // The newest steers.
      press(button);
    }
    if (touch.id != finger_.id || screen_ != Screen::Playing) return;
    const float moved = (touch.x - std::exchange(finger_.x, touch.x)) / side;
    run_.target_x += moved * 6;
    finger_.travelled += std::abs(moved);
    if (touch.phase == TouchPhase::Up && finger_.may_be_tap && finger_.travelled < 0.03F) {
      press(2 * touch.x < static_cast<float>(view.size().width) ? KeyCode::Left : KeyCode::Right);
    }
    // The system has taken the finger for a gesture, so nobody is steering.
    if (touch.phase == TouchPhase::Cancel) {
      go_to(Screen::Paused);
      paused_by_gesture_ = true;
    }
  }

  // The notification shade and a dialog take the focus, and leave the game running.
  void focus(bool focused) override {
    paused_by_gesture_ = false;
    if (!focused && screen_ == Screen::Playing) go_to(Screen::Paused);
  }

  // The system may kill a suspended game without a word, so this is the moment to save.
  void will_suspend() override {
    paused_by_gesture_ = false;
    if (screen_ == Screen::Playing) go_to(Screen::Paused);
    if (screen_ == Screen::Naming) store();
  }

  void press(KeyCode key) {
    if (screen_ == Screen::Naming) {
      if (key == KeyCode::Back || key == KeyCode::ButtonA) press(Button::Done);
      return;
    }
    const bool playing = screen_ == Screen::Playing;
    const float lane = std::round(run_.target_x / kLaneWidth);
    if (playing && key == KeyCode::Left) run_.target_x = (lane - 1) * kLaneWidth;
    if (playing && key == KeyCode::Right) run_.target_x = (lane + 1) * kLaneWidth;
    // The Back that ends such a gesture has had its effect already.
    if (key == KeyCode::Back && !std::exchange(paused_by_gesture_, false)) {
      playing ? press(Button::Pause) : engine().request_quit();
    }
    if (key == KeyCode::Space || key == KeyCode::Enter || key == KeyCode::ButtonA) {
      press(playing ? Button::Pause : screen_ == Screen::Paused ? Button::Resume : Button::Play);
    }
  }

  void press(Button button) {
    if (button == Button::None) return;
    if (button == Button::Name) return ask_name();
    if (button == Button::Done) {
      engine().keyboard().close();
      return go_to(Screen::Over);
    }
    if (button == Button::Play || button == Button::Restart)
      run_ = {.seed = run_.seed * 31 + run_.next_row};
    go_to(button == Button::Pause ? Screen::Paused : Screen::Playing);
  }

  void go_to(Screen screen) {
    screen_ = screen;
    paused_by_gesture_ = false;
    engine().mixer().set_game_paused(screen == Screen::Paused);
    draw_hud();
    if (screen == Screen::Paused || screen == Screen::Over) store();
  }

  void draw_hud() { hud_.draw(engine().view(), screen_, run_, best_); }

  // The best score, a space and the run that is under way. Version 2 may add a bar and a name.
  void store() {
    if (leaves_slot_) return;
    const std::string text = std::to_string(best_.score) + " " +
                             (run_.is_over() ? "" : run_.to_text()) +
                             (best_.name.empty() ? "" : "|" + best_.name);
    const Result<> written =
        engine().saves().write("progress", {.version = kSaveVersion, .data = text});
    written ? engine().log().info("saved " + text)
            : engine().log().warning(written.error().message);
  }

  void load() {
    std::optional<Run> unfinished;
    const Result<Save> saved = engine().saves().read("progress");
    // A later version's slot is left for that version to find, and one that could not be read for
    // the next start. A damaged one is copied aside by the next write.
    const auto failed_with = [&](ErrorCode code) { return !saved && saved.error().code == code; };
    const bool is_later =
        (saved && saved->version > kSaveVersion) || failed_with(ErrorCode::Unsupported);
    leaves_slot_ = is_later || (!saved && !failed_with(ErrorCode::NotFound) &&
                                !failed_with(ErrorCode::BadData));
    if (is_later) {
      engine().log().warning("the save is a later version's, so this one will not save");
    } else if (!saved) {
      if (saved.error().code != ErrorCode::NotFound) engine().log().warning(saved.error().message);
    } else {
      const std::string& text = saved->data;
      const std::size_t bar = std::min(text.find('|'), text.size());
      const char* end = text.data() + bar;
      unfinished = Run::from_text({std::from_chars(text.data(), end, best_.score).ptr, end});
      best_.name = bar < text.size() ? text.substr(bar + 1) : "";
    }
    if (unfinished) engine().log().info("continuing " + unfinished->to_text());
    run_ = unfinished.value_or(Run());
    screen_ = unfinished ? Screen::Paused : Screen::Title;
    engine().mixer().set_game_paused(screen_ == Screen::Paused);
    stage_->show(run_, Cell::Empty, 0);
  }

  static constexpr std::uint32_t kSaveVersion = 2;

  std::optional<Stage> stage_;
  Sounds sounds_;
  Hud hud_;
  Screen screen_ = Screen::Title;
  Run run_;
  Best best_;
  bool leaves_slot_ = false;
  bool paused_by_gesture_ = false;
  struct Finger {
    int id = 0;
    float x = 0;
    float travelled = 0;  // In screen sides.
    bool may_be_tap = false;
  } finger_;
};

}  // namespace gem_run

REPRISE_APP(gem_run::Game)
