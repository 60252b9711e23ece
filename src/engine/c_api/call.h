#pragma once

// What every function of the C API does: find the engine, read structs of any version, and turn
// errors and exceptions into a code.

#include <algorithm>
#include <cmath>
#include <functional>
#include <future>
#include <initializer_list>
#include <map>
#include <memory>
#include <mutex>

#include "engine/c_api/embedded_host.h"
#include "engine/runtime.h"
#include "reprise/reprise.h"

namespace reprise::c_api {

// What a reprise_engine names. The handle table and each call in progress share it.
struct Embedding {
  struct Surface {
    std::shared_ptr<SizedWindow> window;
    float density;
  };

  ~Embedding();

  std::shared_ptr<EmbeddedHost> host;
  std::unique_ptr<Runtime> runtime;
  // Set by a destroy that waits: gets the runtime once the other calls in progress have returned.
  std::optional<std::promise<std::unique_ptr<Runtime>>> heir;

  FileMounts files;

  std::mutex mutex;                                                  // Never held while waiting.
  std::map<ViewId, Surface> surfaces = {{kMainView, {nullptr, 1}}};  // An entry for each view.
};

using MakePlatform = Platform (*)(const reprise_config& config);
// The body of a platform's reprise_create.
reprise_result create(const reprise_config* config, reprise_engine* engine,
                      MakePlatform make_platform);
reprise_result destroy(reprise_engine engine, bool wait);
// Null once it is destroyed.
std::shared_ptr<Embedding> find(reprise_engine engine);
reprise_result call(reprise_engine engine, const std::function<Result<>(Embedding&)>& body);
reprise_result guard(const std::function<Result<>()>& body);

// While one lives, its thread is inside an engine, so a destroy from there must not wait.
class InsideEngine {
 public:
  InsideEngine();
  ~InsideEngine();
  InsideEngine(const InsideEngine&) = delete;
  InsideEngine& operator=(const InsideEngine&) = delete;
};

template <class... Parameters, class... Arguments>
void call_host(void (*callback)(Parameters...), Arguments... arguments) {
  if (callback == nullptr) return;
  const InsideEngine inside;
  callback(arguments...);
}

inline reprise_result code_of(const Error& error) {
  return static_cast<reprise_result>(error.code);
}
template <class T>
reprise_result code_of(const Result<T>& result) {
  return result ? REPRISE_OK : code_of(result.error());
}
template <class T>
const char* message_of(const Result<T>& result) {
  return result ? "" : result.error().message.c_str();
}

Error invalid(std::string message);
Error no_such_view(ViewId view);

inline bool finite(std::initializer_list<float> values) {
  return std::all_of(values.begin(), values.end(),
                     [](float value) { return std::isfinite(value); });
}

// No struct has grown yet. When one does, its least size stays that of its first version.
template <class Struct>
Result<> check_struct(const Struct* theirs, const char* name) {
  if (theirs == nullptr) return invalid(std::string(name) + " is null");
  if (theirs->struct_size < sizeof(Struct)) {
    return invalid(std::string(name) + ": set struct_size to the struct's sizeof");
  }
  return {};
}

// A newer host's extra fields are ignored.
template <class Struct>
Result<Struct> read_struct(const Struct* theirs, const char* name) {
  if (const Result<> checked = check_struct(theirs, name); !checked) return checked.error();
  return *theirs;
}

// A newer host's extra fields are left alone.
template <class Struct>
Result<> write_struct(Struct* theirs, const char* name, Struct ours) {
  if (Result<> checked = check_struct(theirs, name); !checked) return checked;
  ours.struct_size = theirs->struct_size;
  *theirs = ours;
  return {};
}

}  // namespace reprise::c_api
