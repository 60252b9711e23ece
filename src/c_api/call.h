#pragma once

// What every function of the C API does: read structs of any version, and turn errors and
// exceptions into a code.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstring>
#include <initializer_list>
#include <string>
#include <string_view>

#include "reprise/reprise.h"
#include "reprise/result.h"

namespace reprise::c_api {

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

// Sets reprise_last_error, and returns the code.
reprise_result fail(reprise_result code, std::string_view message) noexcept;
reprise_result finish(const Result<>& result);

template <class Body>
reprise_result guard(const Body& body) noexcept {
  try {
    return finish(body());
  } catch (const std::exception& shortage) {  // Of memory or of threads.
    return fail(REPRISE_FULL, shortage.what());
  }
}

inline Error invalid(std::string message) {
  return {ErrorCode::InvalidArgument, std::move(message)};
}

inline Error not_the_viewer() {
  return {ErrorCode::Unsupported, "the engine runs the host's own game, not the viewer"};
}

// So that a later chdir does not make it another folder.
std::string absolute_or_empty(const char* path);

inline bool finite(std::initializer_list<float> values) {
  return std::ranges::all_of(values, [](float value) { return std::isfinite(value); });
}

// While one lives, its thread is inside an engine, so a destroy from there must not wait.
class InsideEngine {
 public:
  InsideEngine();
  ~InsideEngine();
  InsideEngine(const InsideEngine&) = delete;
  InsideEngine& operator=(const InsideEngine&) = delete;
  static bool now();
};

template <class... Parameters, class... Arguments>
void call_host(void (*callback)(Parameters...), Arguments... arguments) {
  if (callback == nullptr) return;
  const InsideEngine inside;
  callback(arguments...);
}

// A struct's size in the first header that had it. These never change.
constexpr std::size_t first_size(const reprise_anchor*) { return 32 + sizeof(void*); }
constexpr std::size_t first_size(const reprise_animation*) { return 20; }
constexpr std::size_t first_size(const reprise_camera*) { return 40; }
constexpr std::size_t first_size(const reprise_config*) { return 8 + 14 * sizeof(void*); }
constexpr std::size_t first_size(const reprise_controls*) { return 36; }
constexpr std::size_t first_size(const reprise_light*) { return 32; }
constexpr std::size_t first_size(const reprise_material*) { return 24; }
constexpr std::size_t first_size(const reprise_memory*) { return 56; }
constexpr std::size_t first_size(const reprise_model_info*) { return 44; }
constexpr std::size_t first_size(const reprise_placement*) { return 48 + sizeof(void*); }
constexpr std::size_t first_size(const reprise_scenery*) { return 28; }
constexpr std::size_t first_size(const reprise_sound*) { return 16 + sizeof(void*); }
constexpr std::size_t first_size(const reprise_source*) { return 8 + 6 * sizeof(void*); }
constexpr std::size_t first_size(const reprise_status*) { return 40; }
constexpr std::size_t first_size(const reprise_surface*) { return 16 + sizeof(void*); }

// How many bytes hold the whole fields that both the host and this library know.
template <class Struct>
Result<std::size_t> shared_size(const Struct* theirs, const char* name) {
  if (theirs == nullptr) return invalid(std::string(name) + " is null");
  const std::size_t size = theirs->struct_size;
  if (size < first_size(theirs)) {
    return invalid(std::string(name) + ": set struct_size to the struct's sizeof");
  }
  return std::min(size - size % alignof(Struct), sizeof(Struct));
}

// Fields that an older host lacks read as zero, and a newer host's extra ones are ignored.
template <class Struct>
Result<Struct> read_struct(const Struct* theirs, const char* name) {
  const Result<std::size_t> size = shared_size(theirs, name);
  if (!size) return size.error();
  Struct ours{};
  std::memcpy(&ours, theirs, *size);
  return ours;
}

// Null selects the defaults.
template <class Struct>
Result<Struct> read_optional(const Struct* theirs, const char* name) {
  return theirs == nullptr ? Struct{} : read_struct(theirs, name);
}

// Nothing is written past an older host's struct, and a newer host's extra fields are left alone.
template <class Struct>
Result<> write_struct(Struct* theirs, const char* name, Struct ours) {
  const Result<std::size_t> size = shared_size(theirs, name);
  if (!size) return size.error();
  ours.struct_size = theirs->struct_size;
  std::memcpy(theirs, &ours, *size);
  return {};
}

}  // namespace reprise::c_api
