#include "simulator/runner/game_process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <filesystem>

#include "simulator/link/files.h"
#include "simulator/scenario/text.h"

namespace reprise::sim {
namespace {

namespace fs = std::filesystem;

constexpr int log_priority_info = 4;

// The same in a build and under an install prefix.
fs::path simulator_folder() {
  std::error_code ignored;
  return fs::read_symlink("/proc/self/exe", ignored).parent_path().parent_path() /
         "lib/reprise/simulator";
}

// Android's library names lead to the simulated NDK, each from the level that brought it. The
// game's folder stands for the APK's lib/.
std::vector<std::string> environment_for(const Options& options) {
  std::string libraries;
  for (const int level : {21, 24, 26}) {
    if (level > options.api) break;
    if (!libraries.empty()) libraries += ":";
    libraries += simulator_folder() / ("api-" + std::to_string(level));
  }
  libraries += ":" + fs::absolute(options.game).parent_path().string();
  const std::string name = "LD_LIBRARY_PATH=";
  std::vector<std::string> environment;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string setting = *entry;
    if (!setting.starts_with(name)) {
      environment.push_back(setting);
    } else if (setting != name) {
      libraries += ":" + setting.substr(name.size());
    }
  }
  environment.push_back(name + libraries);
  return environment;
}

std::vector<char*> pointers_to(std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  std::transform(strings.begin(), strings.end(), pointers.begin(),
                 [](auto& s) { return s.data(); });
  return pointers;
}

// Roomy, so that the game does not wait for a runner that is short of processor time.
bool make_pipe(Descriptor& ours, Descriptor& theirs) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) return false;
  ours = Descriptor(ends[0]);
  theirs = Descriptor(ends[1]);
  fcntl(ends[0], F_SETFL, O_NONBLOCK);
  fcntl(ends[0], F_SETPIPE_SZ, 1 << 19);
  return true;
}

// What is there now, up to a pipe's worth. Closes the descriptor at its end.
std::string read_available(Descriptor& pipe) {
  std::string bytes;
  char block[16384];
  while (pipe && bytes.size() <= 1 << 19) {
    const ssize_t size = read(pipe.get(), block, sizeof block);
    if (size < 0) break;
    if (size == 0) pipe = Descriptor();
    bytes.append(block, size);
  }
  return bytes;
}

}  // namespace

Result<std::unique_ptr<GameProcess>> GameProcess::start(std::vector<std::string> flags,
                                                        const Options& options, int screen_file) {
  std::unique_ptr<GameProcess> process(new GameProcess);
  Descriptor events;
  Descriptor output;
  int sockets[2];
  if (!make_pipe(process->events_, events) || !make_pipe(process->output_, output) ||
      socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0) {
    return system_failure("cannot start a process");
  }
  process->commands_ = Descriptor(sockets[0]);
  const Descriptor commands(sockets[1]);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output.get(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output.get(), STDERR_FILENO);
  for (const auto& [flag, descriptor] :
       {std::pair{"--commands", commands.get()}, std::pair{"--events", events.get()},
        std::pair{"--screen", screen_file}}) {
    // There and back, since Bionic leaves close-on-exec set on a descriptor copied to itself.
    posix_spawn_file_actions_adddup2(&actions, descriptor, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, STDIN_FILENO, descriptor);
    flags.insert(flags.end(), {flag, std::to_string(descriptor)});
  }
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  const std::string program = simulator_folder() / "reprise-app-process";
  flags.insert(flags.begin(), program);
  std::vector<std::string> environment = environment_for(options);
  const int failure = posix_spawn(&process->id_, program.c_str(), &actions, nullptr,
                                  pointers_to(flags).data(), pointers_to(environment).data());
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) {
    process->id_ = -1;
    errno = failure;
    return system_failure(program);
  }
  return process;
}

GameProcess::~GameProcess() {
  if (id_ < 0 || ended_) return;
  kill(id_, SIGKILL);
  waitpid(id_, nullptr, 0);
}

void GameProcess::send(const Outgoing& command) const {
  const EncodedMessage encoded(command);
  ::send(commands_.get(), encoded.bytes().data(), encoded.bytes().size(), MSG_NOSIGNAL);
}

std::vector<Message> GameProcess::receive(Clock::time_point deadline) {
  // The pipe's end tells of the process's at once, unless a child of the game's holds it open.
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
  pollfd watched[] = {{events_.get(), POLLIN}, {output_.get(), POLLIN}};
  poll(watched, std::size(watched), static_cast<int>(std::clamp<long>(left, 0, events_ ? 250 : 1)));

  int status = 0;
  const bool ends_now = !ended_ && waitpid(id_, &status, WNOHANG) == id_;
  std::vector<Message> messages;
  decoder_.append(read_available(events_));
  // After the events are read and before they are told, so that a line comes before its step's end.
  read_output(messages, ends_now);
  while (auto message = decoder_.next()) messages.push_back(std::move(*message));
  if (ends_now) {
    ended_ = true;
    messages.push_back({MessageKind::Ended, id_, Clock::now(), status, {""}});
  }
  return messages;
}

void GameProcess::read_output(std::vector<Message>& messages, bool to_the_end) {
  partial_line_ += read_available(output_);
  const bool take_all = to_the_end || partial_line_.size() > 1 << 16;
  const std::size_t whole = take_all ? partial_line_.size() : partial_line_.rfind('\n') + 1;
  for (std::string_view text(partial_line_.data(), whole); !text.empty();) {
    messages.push_back({MessageKind::Log,
                        id_,
                        Clock::now(),
                        log_priority_info,
                        {"output", std::string(take_line(text))}});
  }
  partial_line_.erase(0, whole);
}

void GameProcess::set_frozen(bool frozen) const {
  if (!ended_) kill(id_, frozen ? SIGSTOP : SIGCONT);
}

int GameProcess::ask_for_stacks() const {
  if (ended_) return 0;
  int asked = 0;
  std::error_code error;
  for (fs::directory_iterator task("/proc/" + std::to_string(id_) + "/task", error), end;
       !error && task != end; task.increment(error)) {
    // A driver's threads block signals.
    const auto status = read_bytes(task->path() / "status", 1);
    const std::size_t mask = status ? status->find("SigBlk:") : std::string::npos;
    if (mask == std::string::npos) continue;
    if ((std::strtoull(&(*status)[mask + 7], nullptr, 16) >> (SIGQUIT - 1) & 1) != 0) continue;
    if (tgkill(id_, std::stoi(task->path().filename()), SIGQUIT) == 0) ++asked;
  }
  return asked;
}

std::chrono::nanoseconds GameProcess::processor_time() const {
  clockid_t clock{};
  timespec used{};
  if (clock_getcpuclockid(id_, &clock) == 0) clock_gettime(clock, &used);
  return std::chrono::seconds(used.tv_sec) + std::chrono::nanoseconds(used.tv_nsec);
}

}  // namespace reprise::sim
