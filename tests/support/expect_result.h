#pragma once

#include <gtest/gtest.h>

#include <string_view>

#include "reprise/result.h"

namespace reprise::test {

// For EXPECT_TRUE and ASSERT_TRUE, which then show the error's message.
template <class T>
testing::AssertionResult succeeded(const Result<T>& result) {
  if (result) return testing::AssertionSuccess();
  return testing::AssertionFailure() << result.error().message;
}

template <class T>
testing::AssertionResult failed_with(const Result<T>& result, ErrorCode code,
                                     std::string_view text = {}) {
  if (result) return testing::AssertionFailure() << "it succeeded";
  const Error& error = result.error();
  if (error.code == code && error.message.find(text) != std::string::npos) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure()
         << "code " << static_cast<int>(error.code) << ": " << error.message;
}

}  // namespace reprise::test
