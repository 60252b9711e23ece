#pragma once

#include <cerrno>
#include <string>
#include <system_error>

#include "reprise/result.h"

namespace reprise::os {

// Describes a failed system call on `path`.
inline Error system_error(const std::string& path, int number = errno) {
  ErrorCode code = ErrorCode::Io;
  if (number == ENOENT || number == ENOTDIR) code = ErrorCode::NotFound;
  if (number == ENOSPC || number == EDQUOT || number == EFBIG) code = ErrorCode::Full;
  if (number == EACCES || number == EPERM || number == EROFS) code = ErrorCode::Denied;
  return {code, path + ": " + std::generic_category().message(number)};
}

}  // namespace reprise::os
