#include <android/log.h>
#include <android/trace.h>
#include <sys/prctl.h>

#include <cstdio>
#include <cstdlib>
#include <utility>

#include "simulator/ndk/device.h"
#include "simulator/ndk/role_stalls.h"

using namespace reprise::sim;

namespace {

void trace(MessageKind kind, const char* name, std::int64_t value = 0) {
  if (!device().tracing) return;
  thread_local bool named = false;
  if (!std::exchange(named, true)) {
    char thread_name[16] = {};
    prctl(PR_GET_NAME, thread_name);
    tell_runner({MessageKind::ThreadName, thread_name});
  }
  tell_runner({.kind = kind, .first = name, .value = value});
}

}  // namespace

extern "C" {

int __android_log_write(int priority, const char* tag, const char* text) {
  write_log(priority, tag != nullptr ? tag : "", text != nullptr ? text : "");
  return 1;
}

int __android_log_vprint(int priority, const char* tag, const char* format, va_list arguments) {
  char text[1024];  // Android cuts formatted lines here too.
  std::vsnprintf(text, sizeof text, format, arguments);
  return __android_log_write(priority, tag, text);
}

int __android_log_print(int priority, const char* tag, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int result = __android_log_vprint(priority, tag, format, arguments);
  va_end(arguments);
  return result;
}

int __android_log_buf_write(int /*buffer*/, int priority, const char* tag, const char* text) {
  return __android_log_write(priority, tag, text);
}

int __android_log_buf_print(int /*buffer*/, int priority, const char* tag, const char* format,
                            ...) {
  va_list arguments;
  va_start(arguments, format);
  const int result = __android_log_vprint(priority, tag, format, arguments);
  va_end(arguments);
  return result;
}

int __android_log_is_loggable(int priority, const char* /*tag*/, int lowest) {
  return priority >= lowest ? 1 : 0;
}

void __android_log_assert(const char* condition, const char* tag, const char* format, ...) {
  if (format != nullptr) {
    va_list arguments;
    va_start(arguments, format);
    __android_log_vprint(ANDROID_LOG_FATAL, tag, format, arguments);
    va_end(arguments);
  } else {
    __android_log_write(ANDROID_LOG_FATAL, tag, condition);
  }
  std::abort();
}

void android_set_abort_message(const char* text) {
  __android_log_write(ANDROID_LOG_FATAL, "libc", text);
}

bool ATrace_isEnabled() { return device().tracing; }
void ATrace_beginSection(const char* name) {
  trace(MessageKind::TraceBegin, name);
  begin_work(name);
}
void ATrace_endSection() { trace(MessageKind::TraceEnd, ""); }
void ATrace_setCounter(const char* name, int64_t value) {
  trace(MessageKind::TraceCounter, name, value);
}
// An asynchronous section is shown as a mark at each end.
void ATrace_beginAsyncSection(const char* name, int32_t /*cookie*/) {
  trace(MessageKind::TraceInstant, name);
}
void ATrace_endAsyncSection(const char* name, int32_t /*cookie*/) {
  trace(MessageKind::TraceInstant, name);
}

}  // extern "C"
