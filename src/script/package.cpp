#include "reprise/package.h"

#include <algorithm>
#include <exception>
#include <utility>
#include <vector>

#include "script/script.h"

namespace reprise {

using script::Script;

struct Package::State {
  // Every call into the script goes through here, which ends it if it has failed.
  void call(const std::function<void(Script&)>& work) {
    if (!script) return;
    try {
      work(*script);
    } catch (const std::exception& thrown) {
      script->vm.fail(script->vm.main(), ErrorCode::Full, thrown.what());
    }
    if (!script->vm.failure()) return;
    const PackageError failure = *script->vm.failure();
    end();
    report(failure);
  }

  void end() {
    modules = script->vm.files();
    script.reset();
  }

  void report(const PackageError& failure) {
    error = failure;
    if (options.on_error) return options.on_error(failure);
    engine.log().error(failure.error.message);
    for (std::string_view rest = failure.traceback; !rest.empty();) {
      const std::string_view line = rest.substr(0, rest.find('\n'));
      engine.log().error(line);
      rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    }
  }

  // With a VM of its own, in which nothing runs.
  Result<> check_syntax(const Mount& mount) const {
    script::Vm vm(options.limits, false);
    std::vector<std::string> paths = script ? script->vm.files() : modules;
    if (paths.empty()) paths = {"main.lua"};
    for (const std::string& path : paths) {
      // The new main.lua may do without it.
      if (path != "main.lua" && mount.stamp(path) == "missing") continue;
      vm.begin_callback();
      try {
        script::push_module(vm, vm.main(), mount, path);
      } catch (const script::Fault& fault) {
        vm.fail(vm.main(), ErrorCode::BadData, fault.message);
      }
      if (vm.failure()) return vm.failure()->error;
      lua_settop(vm.main(), 0);
    }
    return {};
  }

  Engine& engine;
  View& view;
  std::shared_ptr<const Mount> files;
  PackageOptions options;  // Its saved state is the last good one.
  std::unique_ptr<Script> script = nullptr;
  std::optional<PackageError> error = {};
  std::vector<std::string> modules = {};  // That the last run compiled.
  bool resumed = false;                   // As the host last said.
  bool focused = false;                   // The same.
};

Package::Package(Engine& engine, View& view, std::shared_ptr<const Mount> files,
                 PackageOptions options)
    : state_(new State{engine, view, std::move(files), std::move(options)}) {}

Package::~Package() {
  try {
    stop();
  } catch (const std::exception& thrown) {
    state_->engine.log().error(thrown.what());
  }
}

Result<> Package::start() {
  State& state = *state_;
  if (state.script) return Error{ErrorCode::WrongState, "the package is already running"};
  if (!state.files || state.options.id.size() > script::SaveStore::kMaxIdBytes) {
    const Error error{ErrorCode::InvalidArgument,
                      "a package needs files, and an id of at most 512 bytes"};
    state.report({error});
    return error;
  }
  state.error.reset();
  state.script = std::make_unique<Script>(
      state.engine, state.view, state.files, state.options,
      [&state] { state.call([](Script& script) { script.deliver_load(); }); });
  state.call([&](Script& script) {
    script.start(state.options.saved_state);
    script.set_running(state.resumed);
    if (state.focused) script.focus(true);
  });
  return state.error ? state.error->error : Result<>();
}

Result<> Package::reload(std::shared_ptr<const Mount> files) {
  if (!files) files = state_->files;
  if (Result<> checked = files ? state_->check_syntax(*files) : Result<>(); !checked)
    return checked;
  stop();
  state_->files = std::move(files);
  return start();
}

void Package::stop() {
  state_->call([](Script& script) { script.quit(); });
  save();
  if (state_->script) state_->end();
}

bool Package::running() const { return state_->script != nullptr; }
bool Package::loading() const { return running() && state_->script->loads.busy(); }
bool Package::wants_frame() const { return running() && state_->script->wants_frame(); }
bool Package::sounding() const { return running() && state_->script->stage.sounding(); }
const std::optional<PackageError>& Package::error() const { return state_->error; }

void Package::tick(float seconds) {
  state_->call([seconds](Script& script) { script.tick(seconds); });
}

bool Package::input(const Input& input) {
  const bool has_keys = running() && state_->script->has_callback("key");
  state_->call([&](Script& script) { script.input(input); });
  return has_keys || !std::holds_alternative<Key>(input);
}

void Package::resize() { state_->call(&Script::resize); }

void Package::focus(bool focused) {
  state_->focused = focused;
  state_->call([focused](Script& script) { script.focus(focused); });
}

void Package::did_resume() {
  state_->resumed = true;
  state_->call([](Script& script) { script.set_running(true); });
}

void Package::will_suspend() {
  state_->resumed = false;
  state_->call([](Script& script) { script.set_running(false); });
}

void Package::low_memory(MemoryPressure /*pressure*/) { state_->call(&Script::low_memory); }

void Package::message(std::string_view text) {
  state_->call([text](Script& script) { script.message(text); });
}

std::string Package::save() {
  state_->call([this](Script& script) {
    if (auto saved = script.save()) state_->options.saved_state = *std::move(saved);
  });
  return state_->options.saved_state;
}

}  // namespace reprise
