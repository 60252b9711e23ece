#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/process.h"

namespace reprise::test {

// A private PulseAudio server with one null sink, whose monitor is its microphone.
// Each function throws if the server or its recorder does not come up.
class PulseServer {
 public:
  PulseServer();

  // NAME=VALUE pairs that send a process's sound to this server and nowhere else.
  std::vector<std::string> env() const;
  // The next so many milliseconds of the sink, as 48 kHz stereo.
  std::vector<float> record(int milliseconds) const;
  float peak(int milliseconds) const;

  void kill();  // With no chance to say goodbye to its clients.
  void start();

 private:
  TempDir folder_;
  std::optional<Process> server_;
  // Always listening: an idle null sink takes two seconds to notice a new stream.
  std::optional<Process> recorder_;
};

}  // namespace reprise::test
