#pragma once

#include <exception>
#include <string>
#include <utility>

#include "reprise/log.h"
#include "reprise/result.h"

namespace reprise::rhi {

// Runs a call of a game's renderer that returns Result<>, and turns an exception into an error.
template <class Call>
Result<> call_game(const Call& call) {
  try {
    return call();
  } catch (const std::exception& exception) {
    return Error{ErrorCode::Device, std::string("the game's renderer threw: ") + exception.what()};
  } catch (...) {
    return Error{ErrorCode::Device, "the game's renderer threw"};
  }
}

// Runs calls that return nothing. An exception is logged, unless the call before threw too.
class GameCaller {
 public:
  explicit GameCaller(Log log) : log_(std::move(log)) {}

  template <class Call>
  void operator()(const Call& call) {
    const Result<> result = call_game([&]() -> Result<> {
      call();
      return {};
    });
    if (!result && !throwing_) log_.error(result.error().message);
    throwing_ = !result;
  }

 private:
  Log log_;
  bool throwing_ = false;
};

}  // namespace reprise::rhi
