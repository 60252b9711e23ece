// The process that a game lives in. `reprise sim` starts it with pairs of a flag and a value, and
// its main thread is the UI thread.

#include <dlfcn.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "simulator/ndk/device.h"
#include "simulator/ndk/looper.h"
#include "simulator/process/gamepads.h"
#include "simulator/process/last_words.h"
#include "simulator/process/player.h"

namespace reprise::sim {

#define EXTENSION(name) std::unique_ptr<Extension> make_##name##_extension();
#include "extensions.inc"
#undef EXTENSION

namespace {

std::vector<std::unique_ptr<Extension>> make_extensions() {
  std::vector<std::unique_ptr<Extension>> extensions;
#define EXTENSION(name) extensions.push_back(make_##name##_extension());
#include "extensions.inc"
#undef EXTENSION
  return extensions;
}

int inherited_descriptor(const char* flag) {
  const int descriptor = std::stoi(flag_value(flag));
  fcntl(descriptor, F_SETFD, FD_CLOEXEC);
  return descriptor;
}

void set_up_device() {
  Device& phone = device();
  phone.runner_pipe = inherited_descriptor("--events");
  phone.screen = std::make_shared<Screen>(inherited_descriptor("--screen"));
  phone.api_level = std::stoi(flag_value("--api"));
  phone.time_scale = std::stod(flag_value("--time-scale"));
  phone.tracing = !flag_value("--trace").empty();
}

// Bionic gives a thread 1 MiB, and glibc eight times that. A sanitizer's frames need the room.
void shrink_thread_stacks() {
#ifdef __GLIBC__
  if (dlsym(RTLD_DEFAULT, "__sanitizer_print_stack_trace") != nullptr) return;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, std::size_t{1} << 20);
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
#endif
}

void obey(Player& player, const Message& command) {
  if (command.kind == MessageKind::Finish) {
    player.finish();
  } else {
    player.play(static_cast<int>(command.value),
                {command.fields.front(), {command.fields.begin() + 1, command.fields.end()}});
    player.answer_requests();
  }
  tell_runner({MessageKind::Done});
}

// Until the runner kills this process, or is gone itself.
void serve(Player& player, int commands, int looper) {
  MessageDecoder decoder;
  tell_runner({MessageKind::Done});
  for (;;) {
    pollfd watched[] = {{commands, POLLIN}, {looper, POLLIN}};
    if (poll(watched, std::size(watched), -1) < 0) continue;
    if (watched[1].revents != 0) {
      ALooper_pollOnce(0, nullptr, nullptr, nullptr);
      player.answer_requests();
    }
    if (watched[0].revents == 0) continue;
    char bytes[4096];
    const ssize_t size = read(commands, bytes, sizeof bytes);
    if (size <= 0) _exit(0);
    decoder.append({bytes, static_cast<std::size_t>(size)});
    while (const auto command = decoder.next()) obey(player, *command);
  }
}

}  // namespace
}  // namespace reprise::sim

int main(int argc, char** argv) {
  using namespace reprise::sim;
  for (int i = 1; i + 1 < argc; i += 2) device().flags[argv[i]] = argv[i + 1];
  if (flag_value("--events").empty()) {
    std::fputs("This program is a part of `reprise sim`, which starts it.\n", stderr);
    return 2;
  }
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  set_up_device();
  const int commands = inherited_descriptor("--commands");
  install_last_words();
  shrink_thread_stacks();

  const int looper = prepare_ui_looper();
  auto extensions = make_extensions();
  answer_editor_calls();
  answer_gamepad_calls();
  const auto game = GameLibrary::load(flag_value("--game"), flag_value("--entry") == "game");
  if (!game) _exit(0);
  Player player(*game, std::move(extensions));
  device().ui_work = [&] { player.answer_requests(); };
  serve(player, commands, looper);
}
