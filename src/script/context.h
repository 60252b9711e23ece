#pragma once

#include <cstdint>
#include <exception>

#include "reprise/package.h"
#include "script/stage.h"
#include "script/vm.h"

namespace reprise::script {

// What all parts of one run of a package share. Thread: the Game role.
class Context {
 public:
  Engine& engine;
  View& view;
  const PackageOptions& options;
  // In this order, since the VM's userdata hold assets, which count towards the stage.
  Stage stage;
  Vm vm;
  std::uint32_t objects_made = 0;
  std::exception_ptr thrown;  // By the engine or the host, inside a binding.

 protected:
  Context(Engine& host, View& shown_in, const PackageOptions& given)
      : engine(host),
        view(shown_in),
        options(given),
        stage(host, shown_in, given.limits.engine_bytes,
              [this] { lua_gc(vm.main(), LUA_GCCOLLECT); }),
        vm(given.limits, host.settings().fixed_step > 0) {}
  ~Context() = default;
};

}  // namespace reprise::script
