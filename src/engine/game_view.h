#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "engine/frame.h"
#include "engine/model_loader.h"
#include "engine/view_table.h"
#include "reprise/scene.h"

namespace reprise {

class Core;
class Session;

// A view as the game has it: its scene, the load of its map, and what it has yet to draw.
// Thread: the Game role.
class GameView final : public View {
 public:
  GameView(Core& core, Session& session, const ViewOrders& orders);
  ~GameView();

  ViewId id() const override { return orders_.id; }
  Scene& scene() override { return scene_; }
  Size size() const override { return orders_.size; }
  const Display& display() const override { return orders_.display; }
  void open_map(std::string path) override { open_map(nullptr, std::move(path)); }
  void open_map(std::shared_ptr<const Mount> mount, std::string path) override;
  void close_map() override;
  bool loading() const override { return cancel_load_ != nullptr; }
  void request_frame() override { stale_ = true; }
  void capture(Size size, std::function<void(Result<Image>)> done) override;

  // Takes the host's latest orders, and tells the game what is new to it.
  void follow(const ViewOrders& orders);
  bool is_announced() const { return announced_; }

  // Just before App::tick, in which the game may ask for yet another frame.
  void begin_tick() { requested_ = std::exchange(stale_, false); }
  void advance(float seconds);
  // Whether a running game should tick for this view's sake.
  bool wants_tick() const;
  // Whether there is something to draw or upload even without a tick.
  bool has_errand(bool may_draw) const;
  void add_passes(Frame& frame, bool ticked, bool may_draw);

 private:
  struct Capture {
    Size size;
    std::function<void(Result<Image>)> done;
  };

  void change_map(std::uint32_t serial, const std::optional<MapSource>& source);
  void show_progress(float fraction);
  void finish_load(ModelLoader::Loaded model);
  bool is_shown() const;
  bool owes_frame() const;
  Scene& scene_to_show();
  Pass& add_pass(Frame& frame, Pass::Kind kind, Scene& scene, Size size);

  Core& core_;
  Session& session_;
  ViewOrders orders_;
  Scene scene_;
  bool announced_ = false;
  std::uint32_t map_serial_ = 0;
  ModelLoader::Cancel cancel_load_;
  Clock::time_point load_began_;
  float progress_ = 0;
  std::unique_ptr<Scene> loading_screen_;
  std::vector<Capture> captures_;
  std::uint32_t drawn_serial_ = 0;
  bool stale_ = true;       // A frame has been asked for since the last tick began.
  bool requested_ = false;  // One had been before that.
  bool needs_upload_ = false;
  bool has_drawn_ = false;
  bool shows_whole_ = true;
};

// The session's views, kept equal to the host's table. Thread: the Game role.
class GameViews {
 public:
  GameViews(Core& core, Session& session) : core_(core), session_(session) {}

  // Before App::start: makes the views without telling the game.
  void create();
  void follow();
  void clear() { views_.clear(); }

  GameView* find(ViewId id);
  const std::vector<std::unique_ptr<GameView>>& all() const { return views_; }

 private:
  Core& core_;
  Session& session_;
  std::vector<std::unique_ptr<GameView>> views_;
};

}  // namespace reprise
