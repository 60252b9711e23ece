#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <utility>

#include "reprise/files.h"
#include "script/call.h"
#include "script/tasks.h"
#include "script/vm.h"

namespace reprise::script {

// A whole file of a package, of at most so many bytes. It throws a Fault.
Bytes read_file(const Mount& files, std::string_view path, std::uint64_t most);
// Compiles a file and pushes it. A syntax error is a Fault, and for a limit it returns false.
bool push_module(Vm& vm, lua_State* lua, const Mount& files, const std::string& path);

// Loads a package's assets, one at a time and between its callbacks, whose time they do not use.
class Loads {
 public:
  // `loaded` is to call `deliver`. It may destroy this.
  Loads(Context& script, Tasks& tasks, std::shared_ptr<const Mount> files,
        std::function<void()> loaded)
      : script_(script), tasks_(tasks), files_(std::move(files)), loaded_(std::move(loaded)) {}

  const Mount& files() const { return *files_; }
  // The binding. It waits also for an asset that is still in use, since that depends on the
  // collector.
  int load(Call& call, Kind kind);
  void begin_next();
  // Makes ready the task whose asset has come.
  void deliver();
  // No task goes on, and no other load begins.
  void hold(bool held);
  bool busy() const { return !queue_.empty(); }

 private:
  struct Request {
    TaskId task;
    Kind kind;
    std::string path;
  };
  struct Loaded {
    Asset asset;
    std::uint64_t bytes = 0;
  };
  using Maker = std::function<Result<Loaded>()>;

  SharedAsset find(Kind kind, const std::string& path) const;
  Result<Loaded> decode(const Request& request, std::uint64_t room) const;
  static void arrived(const std::weak_ptr<Loads*>& self, Maker make);

  Context& script_;
  Tasks& tasks_;
  std::shared_ptr<const Mount> files_;
  std::shared_ptr<const Mount> bounded_files_;  // The engine repairs models from it.
  std::function<void()> loaded_;
  std::deque<Request> queue_;
  std::map<std::pair<Kind, std::string>, std::weak_ptr<const Asset>> assets_;
  bool in_flight_ = false;  // The first in the queue is.
  bool held_ = false;
  SharedAsset kept_;  // What it asks for, if that is still in use.
  Maker arrived_;
  const std::shared_ptr<Loads*> self_ = std::make_shared<Loads*>(this);
};

// Font::load, in a build that has text.
Result<Font> load_font(const Bytes& file);

}  // namespace reprise::script
