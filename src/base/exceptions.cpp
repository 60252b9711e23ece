#include "base/exceptions.h"

#include <exception>
#include <string>
#include <system_error>

namespace reprise {

Error current_error() noexcept {
  return retry_allocation([]() -> Error {
    try {
      throw;
    } catch (const std::bad_alloc&) {
      return {ErrorCode::Full, "out of memory"};
    } catch (const std::exception& exception) {
      const auto* system = dynamic_cast<const std::system_error*>(&exception);
      if (system != nullptr && system->code() == std::errc::resource_unavailable_try_again) {
        return {ErrorCode::Full, "the system has no thread to give"};
      }
      return {ErrorCode::InvalidArgument, std::string("uncaught exception: ") + exception.what()};
    } catch (...) {
      return {ErrorCode::InvalidArgument, "uncaught exception"};
    }
  });
}

}  // namespace reprise
