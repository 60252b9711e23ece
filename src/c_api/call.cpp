#include "c_api/call.h"

#include <array>
#include <filesystem>

#include "base/one_line.h"

namespace reprise::c_api {
namespace {

static_assert(static_cast<int>(ErrorCode::InvalidArgument) == REPRISE_INVALID_ARGUMENT &&
              static_cast<int>(ErrorCode::Denied) == REPRISE_DENIED);

thread_local std::array<char, 512> last_error{};
thread_local int engines_entered = 0;

}  // namespace

reprise_result fail(reprise_result code, std::string_view message) noexcept {
  std::size_t size = std::min(message.size(), last_error.size() - 1);
  const auto inside_character = [&] { return (message[size] & 0xC0) == 0x80; };
  while (size > 0 && size < message.size() && inside_character()) --size;
  last_error[message.copy(last_error.data(), size)] = '\0';
  return code;
}

reprise_result finish(const Result<>& result) {
  return result ? REPRISE_OK : fail(code_of(result), one_line(result.error().message));
}

std::string absolute_or_empty(const char* path) {
  return path == nullptr || *path == '\0' ? "" : std::filesystem::absolute(path).generic_string();
}

InsideEngine::InsideEngine() { ++engines_entered; }
InsideEngine::~InsideEngine() { --engines_entered; }
bool InsideEngine::now() { return engines_entered > 0; }

}  // namespace reprise::c_api

const char* reprise_last_error() { return reprise::c_api::last_error.data(); }
