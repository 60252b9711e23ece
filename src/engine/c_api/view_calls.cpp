// The C API's calls on one view: its surface, input, map and pictures.

#include "engine/c_api/call.h"
#include "engine/viewer/viewer.h"
#include "reprise/scene.h"
#include "scene/model_limits.h"

using namespace reprise;
using namespace reprise::c_api;

namespace {

static_assert(static_cast<int>(TouchPhase::Move) == REPRISE_PHASE_MOVE &&
              static_cast<int>(TouchPhase::Cancel) == REPRISE_PHASE_CANCEL &&
              static_cast<int>(KeyPhase::Repeat) == REPRISE_PHASE_MOVE &&
              static_cast<int>(KeyPhase::Cancel) == REPRISE_PHASE_CANCEL);

Result<> check_size(Size size) {
  if (size.width < 1 || size.height < 1) return invalid("width and height must be above zero");
  if (size.width > REPRISE_MAX_SIDE || size.height > REPRISE_MAX_SIDE) {
    return Error{ErrorCode::TooLarge,
                 "width and height are at most " + std::to_string(REPRISE_MAX_SIDE)};
  }
  return {};
}

Result<> check_phase(int32_t phase) {
  if (phase < REPRISE_PHASE_DOWN || phase > REPRISE_PHASE_CANCEL)
    return invalid("phase is not a known value");
  return {};
}

// A viewer's setup for the old model must not be tried on the new one, nor the other way round.
Result<> change_map(Embedding& embedding, ViewId view, std::shared_ptr<const Mount> mount,
                    std::string path) {
  const bool closing = !mount;
  const auto ask = [&] {
    return closing ? embedding.runtime->close_map(view)
                   : embedding.runtime->open_map(view, std::move(mount), std::move(path));
  };
  ViewerSetups* setups = embedding.host->viewer_setups();
  if (setups == nullptr) return ask();

  Result<> result = no_such_view(view);
  setups->with(view, [&](ViewerSetups::Entry& entry) {
    result = ask();
    if (!result) return;
    if (closing) entry.info.reset();
    entry.setup.model = {};
    entry.setup.turned.reset();
    // Refused while the game is not running, and then the viewer reads the number at its start.
    (void)embedding.runtime->post_to_game([view, map = ++entry.setup.map](App& app, Engine& game) {
      if (View* found = game.find_view(view)) static_cast<Viewer&>(app).map_requested(*found, map);
    });
  });
  return result;
}

// A map's bytes, borrowed or copied.
struct Loan {
  Loan() = default;
  Loan(const Loan&) = delete;
  Loan& operator=(const Loan&) = delete;
  ~Loan() { call_host(release, lender); }

  void (*release)(void*) = nullptr;
  void* lender = nullptr;
  std::vector<std::byte> copy;
};

struct PickAnswer {
  void tell(reprise_picked done, void* user) const {
    reprise_hit told = {.struct_size = sizeof told};
    if (hit) {
      const auto [x, y, z] = hit->position;
      told = {.struct_size = sizeof told,
              .distance = hit->distance,
              .position = {x, y, z},
              .node = node.c_str(),
              .material = hit->material.c_str()};
    }
    call_host(done, user, hit ? &told : nullptr);
  }

  std::optional<Hit> hit;
  std::string node;
};

}  // namespace

reprise_result reprise_add_view(reprise_engine engine, reprise_view* view) {
  return call(engine, [&](Embedding& embedding) -> Result<> {
    if (view == nullptr) return invalid("view is null");
    const Result<ViewId> added = embedding.runtime->add_view();
    if (!added) return added.error();
    if (ViewerSetups* setups = embedding.host->viewer_setups()) setups->add(*added);
    const std::lock_guard lock(embedding.mutex);
    embedding.surfaces[*added] = {nullptr, 1};
    *view = *added;
    return {};
  });
}

reprise_result reprise_remove_view(reprise_engine engine, reprise_view view) {
  return call(engine, [&](Embedding& embedding) -> Result<> {
    if (Result<> removed = embedding.runtime->remove_view(view); !removed) return removed;
    if (ViewerSetups* setups = embedding.host->viewer_setups()) setups->remove(view);
    const std::lock_guard lock(embedding.mutex);
    embedding.surfaces.erase(view);
    return {};
  });
}

reprise_result reprise_set_visible(reprise_engine engine, reprise_view view, int32_t visible) {
  return call(engine, [&](Embedding& embedding) {
    return embedding.runtime->set_visible(view, visible != 0);
  });
}

reprise_result reprise_attach(reprise_engine engine, reprise_view view,
                              const reprise_surface* surface) {
  return call(engine, [&](Embedding& embedding) -> Result<> {
    const Result<reprise_surface> read = read_struct(surface, "surface");
    if (!read) return read.error();
    const Size size = {read->width, read->height};
    if (Result<> checked = check_size(size); !checked) return checked;
    if (!finite({read->density}) || read->density < 0) return invalid("density is below zero");
    if (read->window != nullptr && embedding.host->headless()) {
      return Error{ErrorCode::Unsupported, "a headless engine cannot draw to a window"};
    }

    const auto sized = std::make_shared<SizedWindow>(read->window, size);
    const std::shared_ptr<rhi::Window> window = embedding.host->window_for(sized);
    const float density = read->density == 0 ? 1 : read->density;
    const std::lock_guard lock(embedding.mutex);
    if (Result<> attached = embedding.runtime->attach(view, window); !attached) return attached;
    embedding.surfaces[view] = {sized, density};
    return embedding.runtime->resize(view, size, {.density = density});
  });
}

reprise_result reprise_resize(reprise_engine engine, reprise_view view, int32_t width,
                              int32_t height) {
  return call(engine, [&](Embedding& embedding) -> Result<> {
    const Size size = {width, height};
    if (Result<> checked = check_size(size); !checked) return checked;
    const std::lock_guard lock(embedding.mutex);
    const auto found = embedding.surfaces.find(view);
    if (found == embedding.surfaces.end()) return no_such_view(view);
    // A window that has been detached is read no more.
    if (found->second.window) found->second.window->resize(size);
    return embedding.runtime->resize(view, size, {.density = found->second.density});
  });
}

reprise_result reprise_redraw(reprise_engine engine, reprise_view view) {
  return call(engine, [&](Embedding& embedding) { return embedding.runtime->redraw(view); });
}

reprise_result reprise_detach(reprise_engine engine, reprise_view view) {
  return call(engine, [&](Embedding& embedding) { return embedding.runtime->detach(view); });
}

reprise_result reprise_send_touch(reprise_engine engine, reprise_view view, int32_t phase,
                                  int32_t id, float x, float y) {
  return call(engine, [&](Embedding& embedding) -> Result<> {
    if (Result<> checked = check_phase(phase); !checked) return checked;
    if (!finite({x, y})) return invalid("x and y must be finite");
    const std::chrono::nanoseconds now = Clock::now().time_since_epoch();
    return embedding.runtime->input(view,
                                    Touch{static_cast<TouchPhase>(phase), id, x, y, now.count()});
  });
}

reprise_result reprise_send_key(reprise_engine engine, reprise_view view, int32_t phase,
                                int32_t code) {
  return call(engine, [&](Embedding& embedding) -> Result<> {
    if (Result<> checked = check_phase(phase); !checked) return checked;
    return embedding.runtime->input(view,
                                    Key{static_cast<KeyPhase>(phase), static_cast<KeyCode>(code)});
  });
}

reprise_result reprise_open_file(reprise_engine engine, reprise_view view, const char* path) {
  return call(engine, [&](Embedding& embedding) -> Result<> {
    if (path == nullptr) return invalid("path is null");
    const std::string whole = path;
    const std::size_t name_at = whole.rfind('/') + 1;  // Zero without a slash.
    const std::string name = whole.substr(name_at);
    if (name.empty()) return invalid("\"" + whole + "\" does not name a file");
    return change_map(embedding, view, embedding.files.mount_for(whole.substr(0, name_at), name),
                      name);
  });
}

reprise_result reprise_open_asset(reprise_engine engine, reprise_view view, const char* path) {
  return call(engine, [&](Embedding& embedding) -> Result<> {
    if (path == nullptr) return invalid("path is null");
    if (!embedding.host->assets()) {
      return Error{ErrorCode::NotFound, std::string(path) + ": the config named no assets"};
    }
    return change_map(embedding, view, embedding.host->assets(), path);
  });
}

reprise_result reprise_open_bytes(reprise_engine engine, reprise_view view, const void* bytes,
                                  size_t size, void (*release)(void* user), void* user) {
  const reprise_result result = call(engine, [&](Embedding& embedding) -> Result<> {
    if (bytes == nullptr && size != 0) return invalid("bytes is null");
    if (size > limits::kFileBytes) {
      return Error{ErrorCode::TooLarge,
                   "a map is at most " + std::to_string(limits::kFileBytes >> 20U) + " MiB"};
    }
    std::span given(static_cast<const std::byte*>(bytes), size);
    const auto loan = std::make_shared<Loan>();
    if (release == nullptr) {
      loan->copy.assign(given.begin(), given.end());
      given = loan->copy;
    }
    // Its end is the host's code, or frees megabytes, and the engine drops maps under its locks.
    const auto mount =
        std::make_shared<BytesMount>(Bytes(given, embedding.runtime->let_go_on_event(loan)));
    embedding.host->remember(mount);
    Result<> asked = change_map(embedding, view, mount, BytesMount::kPath);
    if (!asked) return asked;
    if (embedding.runtime->state() == lifecycle::State::Dormant) {
      (void)embedding.runtime->post_to_event(
          [host = embedding.host] { host->move_bytes_to_disk(); });
    }
    loan->release = release;
    loan->lender = user;
    return {};
  });
  if (result != REPRISE_OK) call_host(release, user);
  return result;
}

reprise_result reprise_close_map(reprise_engine engine, reprise_view view) {
  return call(engine, [&](Embedding& embedding) { return change_map(embedding, view, {}, {}); });
}

reprise_result reprise_capture(reprise_engine engine, reprise_view view, int32_t width,
                               int32_t height, reprise_captured done, void* user) {
  return call(engine, [&](Embedding& embedding) -> Result<> {
    if (done == nullptr) return invalid("done is null");
    const Size size = {width, height};
    if (Result<> checked = check_size(size); !checked && size != Size{}) return checked;
    return embedding.runtime->capture(view, size, [done, user](const Result<Image>& image) {
      reprise_bitmap bitmap = {.struct_size = sizeof bitmap};
      if (image) {
        bitmap.width = image->size.width;
        bitmap.height = image->size.height;
        bitmap.rgba = image->rgba.data();
      }
      call_host(done, user, code_of(image), message_of(image), image ? &bitmap : nullptr);
    });
  });
}

reprise_result reprise_pick(reprise_engine engine, reprise_view view, float x, float y,
                            reprise_picked done, void* user) {
  return call(engine, [&](Embedding& embedding) -> Result<> {
    if (done == nullptr) return invalid("done is null");
    if (!finite({x, y})) return invalid("x and y must be finite");
    if (const std::lock_guard lock(embedding.mutex); !embedding.surfaces.contains(view)) {
      return no_such_view(view);
    }
    const auto answer = std::make_shared<PickAnswer>();
    const auto pick = [=](App& /*app*/, Engine& game) {
      View* found = game.find_view(view);
      if (found == nullptr || found->size() == Size{}) return;
      answer->hit = found->scene().pick({x, y}, found->size());
      if (answer->hit) answer->node = found->scene().name(answer->hit->node);
    };
    return embedding.runtime->post_to_game(pick, [=] { answer->tell(done, user); });
  });
}
