#pragma once

#include <memory>
#include <string>
#include <vector>

#include "reprise/result.h"
#include "simulator/link/message.h"
#include "simulator/runner/descriptor.h"
#include "simulator/runner/options.h"

namespace reprise::sim {

// The runner's end of the process that a game lives in. Destroying it kills the process.
// Thread: the one that started it, whose end the process does not outlive.
class GameProcess {
 public:
  // `flags` are pairs of a name and a value.
  static Result<std::unique_ptr<GameProcess>> start(std::vector<std::string> flags,
                                                    const Options& options, int screen_file);
  ~GameProcess();

  int id() const { return id_; }
  void send(const Outgoing& command) const;
  // All that has come, waiting until `deadline` for the first. A line of standard output or error
  // is a Log message. Ended comes last, and once.
  std::vector<Message> receive(Clock::time_point deadline);

  void set_frozen(bool frozen) const;
  // Returns how many threads will answer with a Stack message.
  int ask_for_stacks() const;
  std::chrono::nanoseconds processor_time() const;

 private:
  GameProcess() = default;
  void read_output(std::vector<Message>& messages, bool to_the_end);

  int id_ = -1;
  bool ended_ = false;
  Descriptor commands_;
  Descriptor events_;
  Descriptor output_;
  MessageDecoder decoder_;
  std::string partial_line_;
};

}  // namespace reprise::sim
