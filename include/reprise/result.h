#pragma once

#include <optional>
#include <string>
#include <utility>
#include <variant>

#include "reprise/export.h"

namespace reprise {

// The values are stable, and equal the C API's.
enum class ErrorCode {
  InvalidArgument = 1,
  WrongState = 2,  // The call is out of place, and changed nothing.
  NotFound = 3,
  BadData = 4,  // A file is empty, truncated, damaged or of another type.
  Unsupported = 5,
  TooLarge = 6,  // Past a documented limit.
  Full = 7,      // A queue or a disk has no room.
  Io = 8,
  Device = 9,  // A GPU, a display or a sound card failed.
  Cancelled = 10,
  Denied = 11,
};

struct Error {
  ErrorCode code;
  std::string message;  // One line: the file, the line where there is one, and the cause.
};

namespace detail {
[[noreturn]] REPRISE_API void throw_no_value(const Error* error);
}

// A value, or the reason why there is none. Test it before reading either. Reading the value of one
// that failed throws a std::bad_variant_access whose what() holds the error's message.
template <class T = void>
class [[nodiscard]] Result {
 public:
  template <class U = T>
    requires std::is_convertible_v<U, T>
  Result(U&& value) : state_(std::in_place_index<0>, std::forward<U>(value)) {}
  Result(Error error) : state_(std::in_place_index<1>, std::move(error)) {}

  explicit operator bool() const { return state_.index() == 0; }
  T& operator*() & { return value_of(state_); }
  const T& operator*() const& { return value_of(state_); }
  T&& operator*() && { return std::move(value_of(state_)); }
  T* operator->() { return &**this; }
  const T* operator->() const { return &**this; }
  const Error& error() const { return std::get<1>(state_); }

 private:
  template <class State>
  static auto& value_of(State& state) {
    if (state.index() != 0) detail::throw_no_value(std::get_if<1>(&state));
    return *std::get_if<0>(&state);
  }

  std::variant<T, Error> state_;
};

template <>
class [[nodiscard]] Result<void> {
 public:
  Result() = default;
  Result(Error error) : error_(std::move(error)) {}

  explicit operator bool() const { return !error_; }
  const Error& error() const { return error_.value(); }

 private:
  std::optional<Error> error_;
};

}  // namespace reprise
