#include "embedding/lua_packages.h"

#include <utility>

namespace reprise {

#if REPRISE_WITH_LUA

namespace {

class LuaPackage final : public RunningPackage {
 public:
  LuaPackage(Engine& engine, View& view, std::shared_ptr<const Mount> files, PackageOptions options)
      : package_(engine, view, std::move(files), std::move(options)) {}

  Result<> start() override { return package_.start(); }
  Result<> reload(std::shared_ptr<const Mount> files) override {
    return package_.reload(std::move(files));
  }
  void stop() override { package_.stop(); }
  bool running() const override { return package_.running(); }
  bool loading() const override { return package_.loading(); }
  bool wants_frame() const override { return package_.wants_frame(); }
  bool sounding() const override { return package_.sounding(); }
  const std::optional<PackageError>& error() const override { return package_.error(); }

  void tick(float seconds) override { package_.tick(seconds); }
  void input(const Input& input) override { package_.input(input); }
  void resize() override { package_.resize(); }
  void focus(bool focused) override { package_.focus(focused); }
  void did_resume() override { package_.did_resume(); }
  void will_suspend() override { package_.will_suspend(); }
  void low_memory(MemoryPressure pressure) override { package_.low_memory(pressure); }
  void message(std::string_view text) override { package_.message(text); }
  std::string save() override { return package_.save(); }

 private:
  Package package_;
};

}  // namespace

PackageFactory lua_packages() {
  return
      [](Engine& engine, View& view, std::shared_ptr<const Mount> files, PackageOptions options) {
        return std::make_unique<LuaPackage>(engine, view, std::move(files), std::move(options));
      };
}

#else

PackageFactory lua_packages() { return nullptr; }

#endif

}  // namespace reprise
