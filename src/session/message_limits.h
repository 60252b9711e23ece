#pragma once

#include <algorithm>
#include <atomic>
#include <string>

#include "reprise/result.h"

namespace reprise {

// In KiB, and at least one, so that a single budget bounds both count and size.
inline int message_weight(const std::string& text) {
  return std::max(1, static_cast<int>((text.size() + 1023) >> 10U));
}

// Adds the message's weight to what is waiting, or refuses it. Each direction has its own budget.
inline Result<> admit_message(const std::string& text, std::atomic<int>& waiting) {
  constexpr int kBudget = 16 << 10;
  if (text.size() > 1U << 20U) return Error{ErrorCode::TooLarge, "a message is at most 1 MiB"};
  const int weight = message_weight(text);
  if (waiting.fetch_add(weight) + weight <= kBudget) return {};
  waiting -= weight;
  return Error{ErrorCode::Full, "16,384 messages or 16 MiB of them are waiting already"};
}

}  // namespace reprise
