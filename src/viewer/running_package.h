#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "reprise/package.h"

namespace reprise {

// A Package, as the viewer has it. Lua lies above the viewer, so a host supplies these.
class RunningPackage {
 public:
  virtual ~RunningPackage() = default;

  virtual Result<> start() = 0;
  virtual Result<> reload(std::shared_ptr<const Mount> files) = 0;
  virtual void stop() = 0;
  virtual bool running() const = 0;
  virtual bool loading() const = 0;
  virtual bool wants_frame() const = 0;
  virtual bool sounding() const = 0;
  virtual const std::optional<PackageError>& error() const = 0;

  virtual void tick(float seconds) = 0;
  virtual void input(const Input& input) = 0;
  virtual void resize() = 0;
  virtual void focus(bool focused) = 0;
  virtual void did_resume() = 0;
  virtual void will_suspend() = 0;
  virtual void low_memory(MemoryPressure pressure) = 0;
  virtual void message(std::string_view text) = 0;
  virtual std::string save() = 0;
};

// Empty in a build without Lua.
using PackageFactory = std::function<Result<std::unique_ptr<RunningPackage>>(
    Engine&, View&, std::shared_ptr<const Mount>, PackageOptions)>;

}  // namespace reprise
