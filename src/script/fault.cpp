#include "script/fault.h"

#include <cmath>

namespace reprise::script {

void refuse(std::string message) { throw Fault{std::move(message)}; }

void refuse(const Error& error) {
  const std::string& message = error.message;
  const std::size_t name_end = message.find(": ");
  const std::size_t slash = name_end == message.npos ? name_end : message.rfind('/', name_end);
  refuse(slash == message.npos ? message : message.substr(slash + 1));
}

void require(const Result<>& result) {
  if (!result) refuse(result.error());
}

Vec3 if_finite(Vec3 vector) {
  if (!std::isfinite(vector.x) || !std::isfinite(vector.y) || !std::isfinite(vector.z)) {
    refuse("the result is not finite");
  }
  return vector;
}

}  // namespace reprise::script
