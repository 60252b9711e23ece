#include "simulator/process/last_words.h"

#include <dlfcn.h>
#include <unistd.h>
#include <unwind.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <utility>

#include "simulator/ndk/device.h"
#include "simulator/process/lookups.h"

namespace reprise::sim {
namespace {

pid_t game_process = 0;

constexpr std::pair<int, const char*> crash_signals[] = {
    {SIGSEGV, "SIGSEGV (Segmentation fault)"},
    {SIGBUS, "SIGBUS (Bus error)"},
    {SIGILL, "SIGILL (Illegal instruction)"},
    {SIGFPE, "SIGFPE (Floating point exception)"},
    {SIGABRT, "SIGABRT (Aborted)"},
    {SIGTRAP, "SIGTRAP (Trace/breakpoint trap)"}};

struct Stack {
  std::array<void*, 32> calls{};
  std::size_t depth = 0;
};

// Bionic has no backtrace() before API 33.
Stack this_threads_stack() {
  const _Unwind_Trace_Fn note_call = [](_Unwind_Context* context, void* into) {
    Stack& stack = *static_cast<Stack*>(into);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the unwinder gives addresses as numbers.
    stack.calls[stack.depth++] = reinterpret_cast<void*>(_Unwind_GetIP(context));
    return stack.depth < stack.calls.size() ? _URC_NO_REASON : _URC_END_OF_STACK;
  };
  Stack stack;
  _Unwind_Backtrace(note_call, &stack);
  return stack;
}

// One line a call, as LIBRARY+OFFSET for addr2line, with the name where it is exported.
void tell_stack() {
  const auto [calls, depth] = this_threads_stack();
  char text[3500];
  std::size_t used = 0;
  for (std::size_t i = 0; i < depth && used < sizeof text - 1; ++i) {
    Dl_info place{};
    if (dladdr(calls[i], &place) == 0) continue;
    const char* slash = std::strrchr(place.dli_fname, '/');
    const std::size_t offset = static_cast<char*>(calls[i]) - static_cast<char*>(place.dli_fbase);
    // A return address lies just past its call.
    used += std::snprintf(text + used, sizeof text - used, "%s+0x%zx%s%s\n",
                          slash != nullptr ? slash + 1 : place.dli_fname, offset - 1,
                          place.dli_sname != nullptr ? " " : "",
                          place.dli_sname != nullptr ? place.dli_sname : "");
  }
  char space[48];
  tell_runner({MessageKind::Stack, describe_this_thread(space),
               std::string_view(text, std::min(used, sizeof text - 1))});
}

void tell_of_end(const char* kind, const char* cause) {
  if (getpid() != game_process) return;
  char space[48];
  char message[256];
  std::snprintf(message, sizeof message, "%s, on %s", cause, describe_this_thread(space));
  tell_runner({MessageKind::Violation, kind, message});
  tell_stack();
}

bool jumped_to_null(const ucontext_t& context) {
#ifdef __x86_64__
  return context.uc_mcontext.gregs[REG_RIP] == 0;
#elif defined(__i386__)
  return context.uc_mcontext.gregs[REG_EIP] == 0;
#elif defined(__arm__)
  return context.uc_mcontext.arm_pc == 0;
#else
  return context.uc_mcontext.pc == 0;
#endif
}

void on_crash(int signal, siginfo_t* details, void* context) {
  char cause[192];
  const char* lacked = last_lacked_symbol();
  if (lacked != nullptr && jumped_to_null(*static_cast<ucontext_t*>(context))) {
    std::snprintf(cause, sizeof cause,
                  "the game called a null function after it had looked up %s, which the simulator "
                  "lacks",
                  lacked);
    tell_of_end("unsupported", cause);
    _exit(128 + signal);
  }
  const auto* known = std::ranges::find(crash_signals, signal, &std::pair<int, const char*>::first);
  const int used = std::snprintf(cause, sizeof cause, "%s", known->second);
  if (signal == SIGSEGV || signal == SIGBUS) {
    std::snprintf(cause + used, sizeof cause - used, " at address 0x%zx",
                  reinterpret_cast<std::size_t>(details->si_addr));
  }
  tell_of_end("crash", cause);
  _exit(128 + signal);
}

}  // namespace

void install_last_words() {
  game_process = getpid();
  this_threads_stack();  // Prepares the unwinder, which a signal handler must not do.

  // So that the UI thread can report an overflow of its own stack.
  static char spare_stack[1 << 17];
  const stack_t stack{.ss_sp = spare_stack, .ss_size = sizeof spare_stack};
  sigaltstack(&stack, nullptr);

  struct sigaction action{};
  action.sa_sigaction = on_crash;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  for (const auto& [signal, name] : crash_signals) sigaction(signal, &action, nullptr);
  std::signal(SIGQUIT, [](int) { tell_stack(); });
  std::signal(SIGPIPE, SIG_IGN);  // As in every Android app.
}

}  // namespace reprise::sim

#define EXPORTED extern "C" __attribute__((visibility("default")))

// Takes the place of libc's, since static destructors under running threads would turn an exit
// into a crash.
EXPORTED void exit(int status) noexcept(noexcept(exit(0))) {
  std::fflush(nullptr);
  char cause[32];
  std::snprintf(cause, sizeof cause, "exit(%d) was called", status);
  reprise::sim::tell_of_end("exit", cause);
  _exit(status);
}

// NOLINTBEGIN(bugprone-reserved-identifier): in a sanitizer's build, its runtime calls these.

// The process is killed in the end, so a report has to end it for the runner to notice.
EXPORTED const char* __tsan_default_options() { return "halt_on_error=1:report_signal_unsafe=0"; }

// Mesa is not instrumented, so its own threads seem to race, and a lock of its shader compiler
// seems to be held after eglCreateContext has returned.
EXPORTED const char* __tsan_default_suppressions() {
  return "called_from_lib:swrast_dri.so\nrace:swrast_dri.so\nmutex:swrast_dri.so\n"
         "deadlock:libLLVM\n"
         "race:libvulkan_lvp.so\nmutex:libvulkan_lvp.so\ndeadlock:libvulkan_lvp.so\n";
}

// NOLINTEND(bugprone-reserved-identifier)
