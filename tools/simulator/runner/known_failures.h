#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "reprise/result.h"
#include "simulator/runner/outcome.h"

namespace reprise::sim {

// A list of `SCENARIO [KIND]`, one a line. SCENARIO is a name, with `*` as a wildcard.
class KnownFailures {
 public:
  // `path` is only for messages.
  static Result<KnownFailures> parse(std::string_view text, const std::string& path);

  // Sets `known` on each violation that the list covers.
  void mark(Outcome& outcome) const;
  // Whether a line names exactly this scenario, so that its passing is news.
  bool names(const std::string& scenario) const;

 private:
  struct Entry {
    std::string scenario;
    std::string kind;  // Empty: any.
  };

  std::vector<Entry> entries_;
};

}  // namespace reprise::sim
