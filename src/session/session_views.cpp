#include "session/session_views.h"

#include <algorithm>
#include <map>

namespace reprise {

void SessionViews::create() {
  std::optional<std::vector<ViewState>> all = context_.source.read_views();
  // With a quit already under way, the game still gets a main view to start with.
  if (!all) all = {{.id = kMainView, .description = std::make_shared<ViewDescription>()}};
  for (const ViewState& state : *all) {
    if (state.owner == 0) views_.push_back(std::make_unique<SessionView>(context_, state));
  }
}

void SessionViews::follow() {
  const std::optional<std::vector<ViewState>> all = context_.source.read_views();
  if (!all) return;
  for (auto view = views_.begin(); view != views_.end();) {
    if (std::ranges::find(*all, (*view)->id(), &ViewState::id) != all->end()) {
      ++view;
      continue;
    }
    if ((*view)->is_announced()) context_.game.call([&](App& app) { app.view_removed(**view); });
    view = views_.erase(view);
  }
  std::map<ViewId, std::vector<ViewState>> added;
  for (const ViewState& state : *all) {
    if (state.owner != 0) added[state.owner].push_back(state);
  }
  for (const ViewState& state : *all) {
    if (state.owner != 0) continue;
    if (find(state.id) == nullptr) views_.push_back(std::make_unique<SessionView>(context_, state));
    find(state.id)->follow(state, added[state.id]);
  }
}

SessionView* SessionViews::find(ViewId id) const {
  const auto found = std::ranges::find(views_, id, &SessionView::id);
  return found == views_.end() ? nullptr : found->get();
}

}  // namespace reprise
