#include "support/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <stdexcept>

namespace reprise::test {
namespace {

// The command line that has env(1) change the environment and then become the program.
std::vector<std::string> through_env(const std::vector<std::string>& arguments,
                                     const std::vector<std::string>& env) {
  std::vector<std::string> words = {"env"};
  for (const std::string& entry : env) {
    if (entry.find('=') == std::string::npos) {
      words.insert(words.begin() + 1, "--unset=" + entry);
    } else {
      words.push_back(entry);
    }
  }
  words.insert(words.end(), arguments.begin(), arguments.end());
  return words;
}

}  // namespace

Process::Process(const std::vector<std::string>& arguments, const std::vector<std::string>& env) {
  std::vector<std::string> words = through_env(arguments, env);
  std::vector<char*> argv;
  argv.reserve(words.size() + 1);
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);

  // A socket, unlike a pipe, can be written to with no risk of SIGPIPE.
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
    throw std::runtime_error("cannot make a socket pair");
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[0], 0);
  posix_spawn_file_actions_addopen(&actions, 1, folder_.write("out", "").c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&actions, 2, folder_.write("err", "").c_str(), O_WRONLY, 0);
  const int failure = posix_spawnp(&id_, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[0]);
  input_ = ends[1];
  if (failure != 0) throw std::runtime_error("cannot start " + arguments.front());
}

Process::~Process() {
  if (id_ < 0) return;
  kill(id_, SIGKILL);
  finish();
}

void Process::send(const std::string& input) const {
  ::send(input_, input.data(), input.size(), MSG_NOSIGNAL);
}

Finished Process::finish() {
  close(input_);
  int status = 0;
  waitpid(id_, &status, 0);
  id_ = -1;
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), out(), err()};
}

Finished Process::terminate() {
  kill(id_, SIGTERM);
  return finish();
}

Finished run(const std::vector<std::string>& arguments, const std::vector<std::string>& env) {
  return Process(arguments, env).finish();
}

Finished run_reprise(std::vector<std::string> arguments, const std::vector<std::string>& env) {
  arguments.insert(arguments.begin(), build_path("bin/reprise"));
  return run(arguments, env);
}

}  // namespace reprise::test
