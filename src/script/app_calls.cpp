// app, task and saves.

#include <fmt/core.h>

#include <algorithm>

#include "script/script.h"

namespace reprise::script {
namespace {

int require_version(Call& call) {
  if (lua_isinteger(call.lua, 1) == 0) call.expected(1, "a whole number");
  const lua_Integer version = lua_tointeger(call.lua, 1);
  if (version <= Package::kApiVersion) return 0;
  call.script.vm.fail(call.lua, ErrorCode::Unsupported,
                      fmt::format("the package needs version {} of the API, and this engine has {}",
                                  version, Package::kApiVersion));
  return 0;
}

int send(Call& call) {
  Script& script = Script::of(call);
  std::string text(call.text(1, 1U << 20U));
  script.count_sent(text.size());
  const auto& to_host = script.options.on_message;
  return call.push(static_cast<bool>(to_host ? to_host(std::move(text))
                                             : script.engine.send_message(std::move(text))));
}

int print(Call& call) {
  const std::string_view line = call.text(1, SIZE_MAX).substr(0, 16U << 10U);
  Script::of(call).count_sent(line.size());
  const auto& to_host = call.script.options.on_print;
  to_host ? to_host(line) : call.script.engine.log().info(line);
  return 0;
}

int module_path(Call& call) {
  std::string path(call.text(1));
  if (path.ends_with(".lua")) path.resize(path.size() - 4);
  std::ranges::replace(path, '.', '/');
  if (path.empty() || path.starts_with('/') || path.find("//") != std::string::npos) {
    call.expected({1, "require"}, "given a module's name, such as 'enemies.bat'");
  }
  return call.push(std::string_view(path + ".lua"));
}

int start_task(Call& call) {
  if (!lua_isfunction(call.lua, 1)) call.expected(1, "a function");
  return call.push_task(Script::of(call).tasks.start(call.lua, lua_gettop(call.lua) - 1));
}

int get_save(Call& call) {
  const std::string_view bytes = Script::of(call).saves.get(call.text(1, 256));
  lua_settop(call.lua, 2);
  if (!bytes.empty()) decode(call, bytes);
  return 1;
}

int set_save(Call& call) {
  Script& script = Script::of(call);
  const std::string_view key = call.text(1, 256);
  script.saves.set(
      key, call.has(2) ? encode(call, 2, "the value", script.options.limits.save_bytes) : "");
  script.note_saves_changed();
  return 0;
}

// clang-format off
constexpr Binding kBindings[] = {
    {"app.require_version", require_version},
    {"app.time", [](Call& call) { return call.push(Script::of(call).tasks.now()); }},
    {"app.size", [](Call& call) {
       const Size size = call.script.view.size();
       return call.push(size.width, size.height);
     }},
    {"app.density", [](Call& call) { return call.push(call.script.view.display().density); }},
    {"app.safe_area", [](Call& call) {
       const Insets& area = call.script.view.display().safe_area;
       return call.push(area.left, area.top, area.right, area.bottom);
     }},
    {"app.send", send},
    {"app.exit", [](Call& call) {
       if (call.script.options.on_exit) call.script.options.on_exit();
       return 0;
     }},
    {"task.start", start_task},
    {"task.wait", [](Call& call) {
       Script::of(call).tasks.wait_seconds(call, call.number_within(1, 0, 1e9F, 0));
       return Call::kWait;
     }},
    {"Task:cancel", [](Call& call) {
       Script::of(call).tasks.cancel(call.unbox<TaskId>(1, Kind::Task));
       return 0;
     }},
    {"Task:running", [](Call& call) {
       return call.push(Script::of(call).tasks.exists(call.unbox<TaskId>(1, Kind::Task)));
     }},
    {"saves.get", get_save},
    {"saves.set", set_save},
    {"private.print", print},
    {"private.is_alive", [](Call& call) {
       return call.push(Script::of(call).tasks.is_alive(lua_tothread(call.lua, 1)));
     }},
    {"private.module_path", module_path},
    {"private.compile", [](Call& call) {
       push_module(call.script.vm, call.lua, Script::of(call).loads.files(), std::string(call.text(1, 2048)));
       return 1;
     }},
};
// clang-format on

}  // namespace

std::span<const Binding> app_bindings() { return kBindings; }

}  // namespace reprise::script
