#include "viewer/shown_package.h"

#include <utility>

namespace reprise {
namespace {

constexpr std::size_t kMaxWaitingBytes = 16U << 20U;

std::size_t weight_of(std::string_view message) { return message.size() + 1024; }

}  // namespace

Result<> ShownPackage::open(const FoundPackage& found, const std::function<void()>& empty_scene) {
  const PackagePlace place = PackagePlace::of(view_, found, engine_.settings());
  const bool reloads = package_ && place_.leads_to(place);
  if (!reloads) empty_scene();
  const RequestId before = place_.request;
  opening_errors_.emplace();
  const Result<> opened = reloads ? reload(found, place) : start(found, place);
  const std::vector<PackageError> errors = *std::exchange(opening_errors_, std::nullopt);
  for (const PackageError& error : errors) {
    // The version before can fail as it quits or saves its state, which is not the load's failure.
    const bool is_old = reloads && (opened || &error != &errors.back());
    tell_failure(is_old ? before : place.request, error);
    if (is_old || opened) view_.report(view_.id(), error.error);
  }
  const std::string& path = found.source.package.disk_path;
  if (opened) {
    disk_path_ = path;
    settled_ = false;
    follow();
    return {};
  }
  // An update that does not start gives way to the version before it, if that has other files.
  if (package_ && !package_->running() && (path.empty() || path != disk_path_)) empty_scene();
  Error error = opened.error();
  // A load that ends as Full is tried again and again, but a limit stays.
  if (error.code == ErrorCode::Full) error.code = ErrorCode::TooLarge;
  return error;
}

Result<> ShownPackage::start(const FoundPackage& found, const PackagePlace& place) {
  place_ = place;
  resumed_ = exits_ = false;
  background_ = view_.models().front().description->environment.background;
  view_.scene().set_orbit({});
  auto made = shared_.make(engine_, *engine_.find_view(view_.id()), found.files, options());
  if (!made) return made.error();
  package_ = *std::move(made);
  Result<> started = package_->start();
  if (!started) package_.reset();
  if (started && shared_.focused) package_->focus(true);
  return started;
}

Result<> ShownPackage::reload(const FoundPackage& found, const PackagePlace& place) {
  const PackagePlace before = std::exchange(place_, place);
  Result<> reloaded = package_->reload(found.files);
  if (!reloaded) place_ = before;
  return reloaded;
}

PackageOptions ShownPackage::options() {
  PackageOptions options = {.id = place_.identity, .saved_state = shared_.states.find(place_)};
  options.on_message = [this](std::string text) {
    // The engine's own queue sets the limit for both.
    Result<> sent = engine_.send_message(text);
    if (sent) {
      view_.tell({ViewEvent::Type::PackageMessage, view_.id(), place_.request, std::move(text)});
    }
    return sent;
  };
  options.on_error = [this](const PackageError& error) { on_error(error); };
  options.on_exit = [this] { exits_ = true; };
  return options;
}

void ShownPackage::on_error(const PackageError& error) {
  tell_sounding(false);
  if (opening_errors_) return opening_errors_->push_back(error);
  tell_failure(place_.request, error);
  view_.report(view_.id(), error.error);
}

void ShownPackage::tell_failure(RequestId request, const PackageError& error) const {
  view_.tell({.type = ViewEvent::Type::PackageEnded,
              .model = view_.id(),
              .request = request,
              .failure = std::make_shared<const PackageError>(error)});
}

void ShownPackage::stop() {
  if (!package_) return;
  package_->stop();
  tell_sounding(false);
  shared_.states.keep(place_, package_->save());
  package_.reset();
}

void ShownPackage::hand_state_to(const PackagePlace& place) {
  if (package_ && place_.view != place.view && place_.leads_to(place)) {
    shared_.states.keep(place_, package_->save());
  }
}

void ShownPackage::follow() {
  if (package_) {
    const Color background = view_.models().front().description->environment.background;
    if (std::exchange(background_, background) != background) {
      view_.scene().set_background(background);
    }
    const bool resumed = shared_.resumed && view_.is_shown();
    if (std::exchange(resumed_, resumed) != resumed) {
      resumed ? package_->did_resume() : package_->will_suspend();
    }
    settled_ = settled_ || !package_->loading();
  }
  deliver_messages();
  if (!package_) return;
  if (std::exchange(exits_, false) && package_->running()) {
    package_->stop();
    if (!package_->error()) tell(ViewEvent::Type::PackageEnded);
  }
  tell_sounding(package_->sounding());
}

void ShownPackage::tick(float seconds) {
  if (resumed_) call(&RunningPackage::tick, seconds);
}

void ShownPackage::tell(ViewEvent::Type type) const {
  view_.tell({type, view_.id(), place_.request});
}

void ShownPackage::tell_sounding(bool sounding) {
  if (std::exchange(sounding_, sounding) == sounding) return;
  tell(sounding ? ViewEvent::Type::PackageSounding : ViewEvent::Type::PackageSilent);
}

// While it is suspended its loads stand still, so nothing may wait for them.
bool ShownPackage::is_loading() const {
  return package_ && resumed_ && !settled_ && package_->loading();
}

// A sound's end is seen only in a tick.
bool ShownPackage::is_busy() const {
  return package_ && (package_->wants_frame() || exits_ || sounding_ || package_->sounding() ||
                      (!settled_ && !package_->loading()));
}

bool ShownPackage::takes(RequestId request) const {
  return package_ && request == place_.request && package_->running();
}

bool ShownPackage::may_yet_take(RequestId request) const {
  if (package_ && request == place_.request) return false;
  const LoadedModel& own = view_.models().front();
  return own.loading && own.description->model.find(request) != nullptr;
}

void ShownPackage::send(RequestId request, std::string_view text, bool is_addressed) {
  if (takes(request)) return call(&RunningPackage::message, text);
  if (!may_yet_take(request)) {
    if (is_addressed) report_dropped();
  } else if (waiting_bytes_ + weight_of(text) > kMaxWaitingBytes) {
    view_.report(view_.id(), {ErrorCode::Full, "too many messages wait for the package to load"});
  } else {
    waiting_.push_back({request, std::string(text), is_addressed});
    waiting_bytes_ += weight_of(text);
  }
}

void ShownPackage::deliver_messages() {
  bool drops = false;
  for (Waiting& message : std::exchange(waiting_, {})) {
    if (takes(message.request)) {
      package_->message(message.text);
    } else if (may_yet_take(message.request)) {
      waiting_.push_back(std::move(message));
      continue;
    } else {
      drops |= message.is_addressed;
    }
    waiting_bytes_ -= weight_of(message.text);
  }
  if (drops) report_dropped();
}

void ShownPackage::drop_messages() {
  bool drops = false;
  for (const Waiting& message : std::exchange(waiting_, {})) drops |= message.is_addressed;
  waiting_bytes_ = 0;
  if (drops) report_dropped();
}

void ShownPackage::report_dropped() const {
  view_.report(view_.id(),
               {ErrorCode::Cancelled, "a message was dropped, since its package does not run"});
}

}  // namespace reprise
