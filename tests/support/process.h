#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "support/paths.h"

namespace reprise::test {

struct Finished {
  int status = 0;  // The exit status, or 128 plus the signal that ended it.
  std::string out;
  std::string err;
};

// A child process, killed if it outlives this object. `env` holds NAME=VALUE to set, NAME to unset.
class Process {
 public:
  explicit Process(const std::vector<std::string>& arguments,
                   const std::vector<std::string>& env = {});
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  pid_t id() const { return id_; }
  void send(const std::string& input) const;
  std::string out() const { return read_file(folder_ / "out"); }
  std::string err() const { return read_file(folder_ / "err"); }
  // Closes its standard input and waits for it.
  Finished finish();
  // Asks it to end, so that a server can clean up, and waits for it.
  Finished terminate();

 private:
  TempDir folder_;
  pid_t id_ = -1;
  int input_ = -1;
};

Finished run(const std::vector<std::string>& arguments, const std::vector<std::string>& env = {});
// Runs this build's `reprise` command.
Finished run_reprise(std::vector<std::string> arguments, const std::vector<std::string>& env = {});

}  // namespace reprise::test
