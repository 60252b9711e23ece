#pragma once

#include <map>
#include <string>
#include <vector>

#include "reprise/image.h"

namespace reprise::sim {

struct Violation {
  std::string kind;
  int line = 0;
  std::string step;
  std::string message;
  bool known = false;  // On the list of known failures.
};

struct SkippedStep {
  int line = 0;
  std::string step;
  std::string reason;
};

struct TimedCallback {
  std::string name;
  int line = 0;
  double ms = 0;
};

// What came of playing one scenario.
struct Outcome {
  std::string name;
  std::string path;
  std::vector<Violation> violations;
  std::vector<SkippedStep> skipped;
  int frames = 0;
  double seconds = 0;

  std::map<std::string, double> longest_ui_ms;
  std::vector<TimedCallback> callbacks;  // Without the looper's, which may come with every frame.
  std::vector<double> first_frame_ms;    // For each window that got one.
  double median_frame_ms = 0;

  // Kept only with a violation.
  std::string log;
  Image last_frame;

  void drop_evidence() {
    std::string().swap(log);
    last_frame = Image();
  }
};

}  // namespace reprise::sim
