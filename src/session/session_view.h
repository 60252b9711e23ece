#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include "base/function_ref.h"
#include "host/event_pump.h"
#include "session/frame.h"
#include "session/game_runner.h"
#include "session/model_loader.h"
#include "session/slot_loader.h"
#include "session/view_files.h"
#include "session/view_source.h"

namespace reprise {

// What a session's views work with.
struct ViewContext {
  ViewSource& source;
  GameRunner& game;
  ModelLoader& loader;
  Mailbox& mailbox;                    // The Game role's.
  std::shared_ptr<const Mount> files;  // The game's own.
  std::function<void()> model_loaded;
};

// A view while its session lives: its scene, the loads of its models, and what it has yet to draw.
// Thread: the Game role.
class SessionView final : public View, public DescribedView, SlotLoader::Owner {
 public:
  struct Capture {
    Size size;
    std::function<void(Result<Image>)> done;
    // Unless null: the model that it is to show and, once it is drawn, the one that it does.
    std::shared_ptr<RequestId> request;
  };

  SessionView(const ViewContext& context, const ViewState& state);

  ViewId id() const override { return state_.id; }
  Scene& scene() override { return scene_; }
  Size size() const override { return state_.size; }
  const Display& display() const override { return state_.display; }
  void open_map(std::string path) override { open_map(nullptr, std::move(path)); }
  void open_map(std::shared_ptr<const Mount> mount, std::string path) override;
  void close_map() override;
  bool loading() const override;
  void request_frame() override { stale_ = true; }
  void request_frame_after(float seconds) override;
  void capture(Size size, std::function<void(Result<Image>)> done) override {
    capture({size, std::move(done)});
  }
  void capture(Capture order);

  bool is_shown() const override;
  std::span<const LoadedModel> models() const override { return models_; }
  bool is_coming(ViewId model) override;
  Node model() const override { return model_; }
  const ModelLoader::Loaded* file(RequestId request) const override { return files_.find(request); }
  void amend(ViewId model, FunctionRef<void(ViewDescription&)> change) override {
    context_.source.amend(model, change);
  }
  void report(ViewId model, const Error& error) override {
    context_.source.view_failed(model, error);
  }
  void tell(const ViewEvent& event) override { context_.source.view_event(event); }
  void note(ViewId model, const PlayStatus& status) override {
    context_.source.note_status(model, status);
  }

  // Takes the host's latest state, and tells the game what is new to it.
  void follow(const ViewState& state, std::span<const ViewState> added);
  bool is_announced() const { return announced_; }

  // Just before App::tick, in which the game may ask for yet another frame.
  void begin_tick() { requested_ = std::exchange(stale_, false); }
  void advance(float seconds);
  // Whether a running game should tick for this view's sake.
  bool wants_tick() const;
  // And that for a model which it has shown already.
  bool is_moving() const;
  // Whether there is something to draw or upload even without a tick.
  bool has_work(bool may_draw, bool may_capture) const;
  // Builds the model's pipelines for this scene, and begins its upload.
  void preload(std::shared_ptr<const Model> model);
  // What the frame that was shown last has lacked, if anything.
  void take_shortfall(const std::optional<rhi::Shortfall>& shortfall);
  // Those of a frame that has been shown. It leaves others in their place.
  void take_anchors(std::vector<ViewEvent>& anchors);
  void take_recorded(const Recorded& recorded);
  // When a frame might make up for that. Once the time has come, a frame is wanted instead.
  // A load that ran out of memory is tried again in the same way, while the game runs.
  std::optional<Clock::time_point> await_retry(Clock::time_point now, bool running);
  void add_passes(Frame& frame, bool ticked, bool may_draw, bool may_capture);

 private:
  void loading_changed(SlotLoader& slot) override;
  void progressed(SlotLoader& slot) override;
  Result<> accept(const SlotLoader& slot, const Model& model) override;
  void model_changed(SlotLoader& slot) override;
  Reconciler* package_runner(const SlotLoader& slot) const override;
  Result<> open_package(const FoundPackage& package,
                        const std::function<void()>& empty_scene) override;
  void finished(SlotLoader& slot, const Result<>& result, bool is_news) override;

  SlotLoader& own() const { return *slots_.front(); }
  void add_slot(const ViewState& state);
  bool follow_added(std::span<const ViewState> added);
  void follow_description();
  void retry_load();
  const RequestId* asked_for(const Capture& order) const;
  bool can_capture() const;
  bool wants_frame() const;
  bool owes_frame() const;
  Scene& scene_to_show();
  Pass& add_pass(Frame& frame, Pass::Kind kind, Scene& scene, Size size);
  void add_capture(Frame& frame);
  void refuse(Capture capture, Error error);

  const ViewContext& context_;
  ViewState state_;
  Scene scene_;
  bool announced_ = false;
  bool awaits_model_ = false;

  std::vector<LoadedModel> models_;
  std::vector<std::unique_ptr<SlotLoader>> slots_;  // One for each of those.
  ViewFiles files_;
  Node model_;
  Clock::time_point load_began_;
  std::unique_ptr<Scene> loading_screen_;

  std::vector<std::shared_ptr<const Model>> preloads_;
  bool falls_short_ = false;
  std::optional<Clock::time_point> retry_at_;
  std::optional<Clock::time_point> frame_at_;  // As the game has asked.

  std::vector<ViewEvent> anchors_;  // As the host has heard of them.

  std::deque<Capture> captures_;
  std::uint32_t drawn_serial_ = 0;
  bool stale_ = true;       // A frame has been asked for since the last tick began.
  bool requested_ = false;  // One had been before that.
  bool needs_upload_ = false;
  bool has_drawn_ = false;
  bool shows_whole_ = true;
  bool lags_ = false;                 // A frame has, and none has been asked of the renderer since.
  std::optional<RequestId> playing_;  // The model of the last whole frame.
  bool over_limit_ = false;           // And that has been logged.
  bool dropped_lights_ = false;       // The same.
};

}  // namespace reprise
