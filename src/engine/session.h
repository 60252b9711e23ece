#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <thread>

#include "engine/frame_loop.h"
#include "engine/game_view.h"
#include "engine/link.h"
#include "engine/model_loader.h"
#include "engine/rhi_role.h"
#include "render/renderer.h"

namespace reprise {

class AudioSystem;
class Core;

// All that exists from a start until the next quit: files, sound, scenes, the GPU and the threads.
// Thread: the Event role makes and destroys it; the rest is the Game role's, except as noted.
class Session {
 public:
  Session(Core& core, std::shared_ptr<Link> link, std::uint64_t saved_life);
  ~Session();

  // The Game role's thread, from start to finish. The manual layout calls the parts instead.
  void run();
  void start();
  bool run_pending();
  void step(float seconds);
  bool has_ended() const { return ended_; }
  void finish();
  void release_context() { gpu_.release_context(); }

  // Any thread.
  void post_vsync(Clock::time_point time);
  Link& link() { return *link_; }
  // The RHI role's.
  RhiRole& gpu() { return gpu_; }

  // What the lifecycle sends.
  void resume();
  void suspend();
  // Runs `at_end` once Render and RHI have finished what they were given before.
  void pass_on(lifecycle::State state, const std::function<void()>& at_end);
  void follow_views() { views_.follow(); }
  void on_map_loaded() { frames_->on_map_loaded(); }
  void deliver_input();
  void low_memory(int level);
  void answer_save(std::uint64_t ticket);
  void reach_end();

  // Only while no frame is in flight, when the Render role does not touch it.
  const Renderer& idle_renderer() const { return *renderer_; }
  GameViews& views() { return views_; }
  ModelLoader& loader() { return loader_; }
  AudioSystem& audio() { return *audio_; }
  const std::shared_ptr<Files>& files() const { return files_; }
  Result<> refresh_saved_state();
  void make_current_for_game();
  void end_audio_frame();
  void submit(Frame& frame);

 private:
  struct Worker {
    std::thread thread;
    bool finished = false;  // Its thread's alone.
  };

  Result<> run_phases();
  Result<> read_settings();
  Result<> start_engine();
  Result<> start_game();
  void start_worker(Worker& worker, Role role);
  void stop_worker(Worker& worker, Role role, const std::function<void()>& last_task);

  Core& core_;
  const std::shared_ptr<Link> link_;
  const std::uint64_t saved_life_;
  std::shared_ptr<Files> files_;
  std::unique_ptr<AudioSystem> audio_;
  ModelLoader loader_;
  GameViews views_;
  std::optional<FrameLoop> frames_;
  std::optional<Renderer> renderer_;  // The Render role's.
  RhiRole gpu_;
  Worker render_worker_;
  Worker rhi_worker_;
  bool started_ = false;
  bool resumed_ = false;
  bool ended_ = false;
};

}  // namespace reprise
