// Compiled into toml++ alone, before its own code.
#pragma once

#include <charconv>
#include <cmath>
#include <cstdlib>
#include <string>

// toml++ 3.4 assumes what a malformed file can make false, as "[.a]" and "a = [}" do. Without the
// assumptions, the checks that follow them report the fault.
#define __builtin_assume(condition) static_cast<void>(0)

// Where std::from_chars reads no floats, toml++ uses a string stream, and with it the locale code.
#if _LIBCPP_VERSION < 200000
namespace std {

// toml++ has checked the syntax. Android has no locale with a decimal comma.
inline from_chars_result from_chars(const char* first, const char* last, double& value) {
  const string text(first, last);
  char* end = nullptr;
  const double parsed = strtod(text.c_str(), &end);
  if (end == text.c_str()) return {first, errc::invalid_argument};
  const char* const rest = first + (end - text.c_str());
  if (isinf(parsed)) return {rest, errc::result_out_of_range};
  value = parsed;
  return {rest, errc()};
}

}  // namespace std
#endif
