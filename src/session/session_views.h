#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "session/session_view.h"

namespace reprise {

// A session's views, kept equal to their source's. Thread: the Game role.
class SessionViews {
 public:
  explicit SessionViews(ViewContext context) : context_(std::move(context)) {}

  // Before App::start: makes the views without telling the game.
  void create();
  void follow();
  void clear() { views_.clear(); }

  SessionView* find(ViewId id) const;
  const std::vector<std::unique_ptr<SessionView>>& all() const { return views_; }

 private:
  const ViewContext context_;
  std::vector<std::unique_ptr<SessionView>> views_;
};

}  // namespace reprise
