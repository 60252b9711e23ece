#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "engine/event_role.h"
#include "engine/lease_desk.h"
#include "engine/link.h"

namespace reprise {

struct MapSource {
  std::shared_ptr<const Mount> mount;  // Null is the session's own Files.
  std::string path;
};

// What the host wants of a view. Each serial counts requests; the Game role acts on a new value.
struct ViewOrders {
  ViewId id = 0;
  Size size;
  Display display;
  bool visible = true;
  LeaseId lease = 0;
  std::optional<MapSource> map;
  std::uint32_t map_serial = 0;
  std::uint32_t draw_serial = 0;  // One frame is owed, also while paused.
  std::uint32_t epoch = 1;        // The host is to hear of the next whole frame.
};

// The views as the host knows them. It outlives sessions, so it is also the manifest of what a
// reenter reloads. Thread: any. A function with a Link is a session's, and is ignored once that
// session has begun to quit.
class ViewTable {
 public:
  ViewTable(Host& host, EventRole& events, LeaseDesk& leases);

  void begin_session(std::shared_ptr<Link> link);
  void end_session();
  // Revokes every window, and refuses all that follows.
  void close();

  Result<ViewId> add();
  Result<> remove(ViewId id);
  // An activity's window does not count for has_shown_surface.
  Result<> attach(ViewId id, std::shared_ptr<rhi::Window> window, bool from_activity);
  Result<> detach(ViewId id);
  Result<> resize(ViewId id, Size size, const Display& display);
  Result<> set_visible(ViewId id, bool visible);
  // An empty source closes the map. Returns the request's serial.
  Result<std::uint32_t> set_map(const Link* from, ViewId id, std::optional<MapSource> source);
  Result<> check(ViewId id);
  bool has_shown_surface();

  Result<> owe_frame(ViewId id);
  // For every view.
  void owe_frame();
  void renew_epoch();
  // What await_frame takes, read before the frame is asked for.
  std::uint32_t draw_serial(ViewId id);
  void await_frame(ViewId id, std::uint32_t after_serial, std::chrono::milliseconds limit);

  std::optional<std::vector<ViewOrders>> orders(const Link& link);
  void map_progress(const Link& link, ViewId id, std::uint32_t serial, float fraction);
  void map_finished(const Link& link, ViewId id, std::uint32_t serial, const Result<>& result);
  // A frame could not be shown, perhaps because the window turned out to have another size.
  void draw_again(ViewId id, LeaseId lease, Size size);
  void presented(PresentedFrame frame, std::uint32_t draw_serial, std::uint32_t epoch);

 private:
  struct Record {
    ViewOrders orders;
    bool from_activity = false;
    std::optional<MapSource> shown;  // What to fall back on if the map asked for fails.
    bool map_unanswered = false;
    std::uint32_t drawn_serial = 0;
    std::uint32_t announced_epoch = 0;
  };

  Record* find(ViewId id);
  template <class Change>
  Result<> edit(ViewId id, const Change& change);
  void revoke(Record& record);
  void cancel_map(Record& record);
  void tell_game();

  Host& host_;
  EventRole& events_;
  LeaseDesk& leases_;
  std::mutex mutex_;
  std::condition_variable drawn_;
  std::vector<Record> records_;
  ViewId last_id_ = kMainView;
  std::shared_ptr<Link> link_;  // Null between sessions.
  bool game_told_ = false;
  bool closed_ = false;
};

}  // namespace reprise
