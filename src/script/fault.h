#pragma once

#include <string>
#include <utility>

#include "reprise/math.h"
#include "reprise/result.h"

namespace reprise::script {

struct Fault {
  std::string message;
  bool is_limit = false;  // Which stops the package. Any other is an error in the script.
};

[[noreturn]] void refuse(std::string message);
// Without where the package or its saves lie, which is not the script's to know.
[[noreturn]] void refuse(const Error& error);
void require(const Result<>& result);
Vec3 if_finite(Vec3 vector);  // Or it refuses.
template <class T>
T value_of(Result<T> result) {
  if (!result) refuse(result.error());
  return *std::move(result);
}

}  // namespace reprise::script
