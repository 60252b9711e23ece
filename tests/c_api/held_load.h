#pragma once

#include <atomic>
#include <functional>

#include "reprise/embedded_app.h"
#include "support/eventually.h"
#include "support/paths.h"

namespace reprise::test {

// A game that opens a map from `folder`, and whose load stands still at one file until go_on.
// One may exist at a time, and it must outlive its engine.
class HeldLoad {
 public:
  std::function<void(reprise_config&)> of(std::string map, std::string held_file) {
    gate_->files = *folder_mount(folder.path());
    gate_->map = std::move(map);
    gate_->held_file = std::move(held_file);
    current = this;
    return [](reprise_config& config) {
      config.create_app = [](void*) { return embed(std::make_unique<Game>()); };
    };
  }

  [[nodiscard]] bool becomes_held() const {
    return eventually([&] { return gate_->reached.load(); });
  }
  void go_on() { gate_->opened = true; }

  const TempDir folder;

 private:
  struct Gate final : Mount {
    Result<std::shared_ptr<File>> open(std::string_view path) const override {
      if (path == held_file) {
        reached = true;
        (void)eventually([&] { return opened.load(); }, std::chrono::minutes(3));
      }
      return files->open(path);
    }

    std::shared_ptr<Mount> files;
    std::string map;
    std::string held_file;
    mutable std::atomic<bool> reached = false;
    std::atomic<bool> opened = false;
  };

  struct Game final : App {
    Result<> start() override {
      engine().view().open_map(current->gate_, current->gate_->map);
      return {};
    }
  };

  static inline HeldLoad* current = nullptr;  // create_app is given the host, and not this.
  const std::shared_ptr<Gate> gate_ = std::make_shared<Gate>();
};

}  // namespace reprise::test
