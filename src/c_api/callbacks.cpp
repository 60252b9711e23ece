#include "c_api/callbacks.h"

#include "c_api/call.h"
#include "reprise/package.h"

namespace reprise::c_api {
namespace {

static_assert(static_cast<int>(lifecycle::State::Created) == REPRISE_STATE_CREATED &&
              static_cast<int>(lifecycle::State::Active) == REPRISE_STATE_ACTIVE &&
              static_cast<int>(lifecycle::State::Inactive) == REPRISE_STATE_INACTIVE &&
              static_cast<int>(lifecycle::State::Dormant) == REPRISE_STATE_DORMANT &&
              static_cast<int>(lifecycle::State::Destroyed) == REPRISE_STATE_DESTROYED);
static_assert(REPRISE_EVENT_ANIMATION_ENDED + static_cast<int>(ViewEvent::Type::Refused) ==
              REPRISE_EVENT_REFUSED);
static_assert(REPRISE_EVENT_ANIMATION_ENDED + static_cast<int>(ViewEvent::Type::PackageSilent) ==
              REPRISE_EVENT_PACKAGE_SILENT);
static_assert(static_cast<int>(LogLevel::Error) == REPRISE_LOG_ERROR);

class Callbacks final : public EngineListener {
 public:
  Callbacks(const reprise_config& config, Log log) : config_(config), log_(std::move(log)) {}

  void state_changed(lifecycle::State state) override {
    call_host(config_.on_state, config_.user, static_cast<reprise_state>(state));
  }
  void failed(const Error& error) override {
    call_host(config_.on_error, config_.user, 0U, code_of(error), error.message.c_str());
  }
  void view_failed(ViewId view, const Error& error) override {
    if (config_.on_error == nullptr) log_.error(error.message);
    call_host(config_.on_error, config_.user, view, code_of(error), error.message.c_str());
  }
  void view_event(const ViewEvent& event) override {
    reprise_event told = {
        .type = REPRISE_EVENT_ANIMATION_ENDED + static_cast<std::int32_t>(event.type),
        .request = event.request,
        .view = event.model,
        .visible = event.visible ? 1U : 0U,
        .message = event.name.c_str(),
        .x = event.position.x,
        .y = event.position.y,
        .size = static_cast<std::uint32_t>(event.name.size())};
    if (const PackageError* failure = event.failure.get()) {
      told.result = code_of(failure->error);
      told.message = failure->error.message.c_str();
      told.line = static_cast<std::uint32_t>(failure->line);
      told.file = failure->file.c_str();
      told.traceback = failure->traceback.c_str();
    }
    tell(told);
  }
  void message(const std::string& text) override {
    call_host(config_.on_message, config_.user, text.c_str(), text.size());
  }
  void load_progress(ViewId view, RequestId request, float fraction) override {
    call_host(config_.on_progress, config_.user, view, fraction);
    tell({.type = REPRISE_EVENT_PROGRESS, .request = request, .view = view, .fraction = fraction});
  }
  void load_warned(ViewId view, RequestId request, const std::string& warning) override {
    tell({.type = REPRISE_EVENT_WARNING,
          .request = request,
          .view = view,
          .message = warning.c_str()});
  }
  void load_finished(ViewId view, RequestId request, const Result<>& result) override {
    call_host(config_.on_opened, config_.user, view, code_of(result), message_of(result));
    tell({.type = REPRISE_EVENT_OPENED,
          .request = request,
          .view = view,
          .result = code_of(result),
          .message = message_of(result)});
  }
  void presented(const PresentedFrame& frame) override {
    reprise_event event = {
        .type = REPRISE_EVENT_FRAME, .request = frame.request, .view = frame.view};
    if (frame.first) tell(event);
    if (!frame.first_whole) return;
    call_host(config_.on_ready, config_.user, frame.view);
    event.type = REPRISE_EVENT_READY;
    if (frame.failure) event.result = static_cast<reprise_result>(*frame.failure);
    tell(event);
  }

 private:
  void tell(reprise_event event) const {
    event.struct_size = sizeof event;
    for (const char** text : {&event.message, &event.file, &event.traceback}) {
      if (*text == nullptr) *text = "";
    }
    if (event.size == 0) event.size = static_cast<std::uint32_t>(std::strlen(event.message));
    call_host(config_.on_event, config_.user, &event);
  }

  const reprise_config config_;  // Its strings are not ours to keep.
  const Log log_;
};

}  // namespace

std::shared_ptr<EngineListener> listener_of(const reprise_config& config, Log log) {
  return std::make_shared<Callbacks>(config, std::move(log));
}

Log log_to_host(const reprise_config& config) {
  return Log([on_log = config.on_log, user = config.user](LogLevel level, const std::string& line) {
    call_host(on_log, user, static_cast<std::int32_t>(level), line.c_str());
  });
}

}  // namespace reprise::c_api
