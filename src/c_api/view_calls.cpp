// The C API's calls on one view: its surface, input and pictures.

#include "base/os/large_blocks.h"
#include "c_api/embedding.h"
#include "host/plain_window.h"
#include "reprise/scene.h"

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

  std::string node;
  std::optional<Hit> hit;
};

}  // namespace

reprise_result reprise_add_view(reprise_engine engine, reprise_view* view) {
  return call(engine, [&](Embedding& embedding) -> Result<> {
    if (view == nullptr) return invalid("view is null");
    const Result<ViewId> added = embedding.runtime->views().add();
    if (!added) return added.error();
    *view = *added;
    return {};
  });
}

reprise_result reprise_remove_view(reprise_engine engine, reprise_view view) {
  return call(engine, [&](Embedding& embedding) { return embedding.runtime->remove_view(view); });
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
    if (read->window != nullptr && embedding.headless) {
      return Error{ErrorCode::Unsupported, "a headless engine cannot draw to a window"};
    }

    const auto wrap = read->window == nullptr ? nullptr : embedding.platform.wrap_window;
    const auto window =
        wrap ? wrap(read->window) : std::make_shared<PlainWindow>(size, read->window);
    if (Result<> attached = embedding.runtime->attach(view, window); !attached) return attached;
    const Display display = {.density = read->density == 0 ? 1 : read->density};
    return embedding.runtime->views().resize(view, size, display);
  });
}

reprise_result reprise_resize(reprise_engine engine, reprise_view view, int32_t width,
                              int32_t height) {
  return call(engine, [&](Embedding& embedding) -> Result<> {
    if (Result<> checked = check_size({width, height}); !checked) return checked;
    return embedding.runtime->views().resize(view, {width, height});
  });
}

reprise_result reprise_redraw(reprise_engine engine, reprise_view view) {
  return call(engine, [&](Embedding& it) { return it.runtime->views().redraw(view); });
}

reprise_result reprise_detach(reprise_engine engine, reprise_view view) {
  return call(engine, [&](Embedding& embedding) { return embedding.runtime->detach(view); });
}

reprise_result reprise_detach_async(reprise_engine engine, reprise_view view,
                                    void (*released)(void* user), void* user) {
  return call(engine, [&](Embedding& embedding) {
    return embedding.runtime->detach(view, [=] { call_host(released, user); });
  });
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

reprise_result reprise_capture(reprise_engine engine, reprise_view view, int32_t width,
                               int32_t height, reprise_captured done, void* user) {
  return call(engine, [&](Embedding& embedding) -> Result<> {
    if (done == nullptr) return invalid("done is null");
    const Size size = {width, height};
    if (Result<> checked = check_size(size); !checked && size != Size{}) return checked;
    const auto request = std::make_shared<RequestId>();
    const auto tell = [done, user, request](const Result<Image>& image) {
      reprise_bitmap bitmap = {.struct_size = sizeof bitmap, .request = *request};
      if (image) {
        bitmap.width = image->size.width;
        bitmap.height = image->size.height;
        bitmap.rgba = image->rgba.data();
      }
      call_host(done, user, code_of(image), message_of(image), image ? &bitmap : nullptr);
      if (image) os::discard_if_large(image->rgba.data(), image->rgba.size());
    };
    return embedding.runtime->capture(view, size, tell, request);
  });
}

reprise_result reprise_pick(reprise_engine engine, reprise_view view, float x, float y,
                            reprise_picked done, void* user) {
  return call(engine, [&](Embedding& embedding) -> Result<> {
    if (done == nullptr) return invalid("done is null");
    if (!finite({x, y})) return invalid("x and y must be finite");
    if (Result<> known = embedding.runtime->views().check(view); !known) return known;
    const auto answer = std::make_shared<PickAnswer>();
    const auto pick = [=, &views = embedding.runtime->views()](App& /*app*/, Engine& game) {
      View* found = game.find_view(view);
      if (found == nullptr || found->size() == Size{}) return;
      const Scene& scene = found->scene();
      Result<std::optional<Hit>> hit = scene.try_pick(scene.ray_through({x, y}, found->size()));
      if (!hit) return views.view_failed(view, hit.error());
      if (*hit) *answer = {.node = scene.name((*hit)->node), .hit = *std::move(hit)};
    };
    return embedding.runtime->post_to_game(pick, [=] { answer->tell(done, user); });
  });
}
