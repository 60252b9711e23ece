#include "trace/timeline.h"

#include <fmt/core.h>
#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "trace/json_string.h"

namespace reprise {
namespace {

// Zero once the process has ended.
std::int64_t resident_bytes(int process) {
  std::int64_t mapped_pages = 0;
  std::int64_t resident_pages = 0;
  std::ifstream(fmt::format("/proc/{}/statm", process)) >> mapped_pages >> resident_pages;
  return resident_pages * sysconf(_SC_PAGESIZE);
}

std::string json_of_name(const char* what, Timeline::Thread thread, const std::string& name) {
  return fmt::format(R"({{"ph":"M","pid":{},"tid":{},"name":"{}","args":{{"name":{}}}}})",
                     thread.process, thread.id, what, json_string(name));
}

std::string json_of(const Timeline::Mark& mark) {
  const std::chrono::duration<double, std::micro> time = mark.time.time_since_epoch();
  std::string json =
      fmt::format(R"({{"ph":"{}","pid":{},"tid":{},"ts":{:.3f})", static_cast<char>(mark.kind),
                  mark.thread.process, mark.thread.id, time.count());
  if (mark.kind != Timeline::Kind::End) json += R"(,"name":)" + json_string(mark.name);
  if (mark.kind == Timeline::Kind::Instant) json += R"(,"s":"t")";
  if (mark.kind == Timeline::Kind::Counter) {
    json += fmt::format(R"(,"args":{{"value":{}}})", mark.value);
  }
  return json + "}";
}

}  // namespace

void Timeline::add(Mark mark) {
  const Thread thread = mark.thread;
  const std::int64_t bytes = mark.kind == Kind::End ? resident_bytes(thread.process) : 0;
  const std::lock_guard lock(mutex_);
  keep(std::move(mark));
  if (bytes > 0 && std::exchange(resident_bytes_[thread.process], bytes) != bytes) {
    keep({Kind::Counter, thread, std::chrono::steady_clock::now(), "resident bytes", bytes});
  }
}

void Timeline::keep(Mark mark) {
  if (marks_.size() > max_marks) return;
  if (marks_.size() == max_marks) {
    mark.kind = Kind::Instant;
    mark.name = "the timeline is full; later marks were dropped";
  }
  marks_.push_back(std::move(mark));
}

void Timeline::name_thread(Thread thread, std::string name) {
  const std::lock_guard lock(mutex_);
  thread_names_[thread] = std::move(name);
}

void Timeline::name_process(int process, std::string name) {
  const std::lock_guard lock(mutex_);
  process_names_[process] = std::move(name);
}

void Timeline::add_here(Kind kind, std::string_view name, std::int64_t value) {
  const Thread thread{getpid(), gettid()};
  char thread_name[16] = {};
  pthread_getname_np(pthread_self(), thread_name, sizeof thread_name);
  name_thread(thread, thread_name);
  add({kind, thread, std::chrono::steady_clock::now(), std::string(name), value});
}

std::string Timeline::json() const {
  const std::lock_guard lock(mutex_);
  std::string json = R"({"displayTimeUnit":"ms","traceEvents":[)";
  const char* separator = "\n";
  const auto append = [&](const std::string& event) {
    json += std::exchange(separator, ",\n") + event;
  };
  for (const auto& [process, name] : process_names_) {
    append(json_of_name("process_name", {process, process}, name));
  }
  for (const auto& [thread, name] : thread_names_)
    append(json_of_name("thread_name", thread, name));

  std::map<Thread, int> open_spans;
  std::map<int, std::chrono::steady_clock::time_point> process_ends;
  for (const Mark& mark : marks_) {
    int& open = open_spans[mark.thread];
    if (mark.kind == Kind::End && open == 0) continue;
    if (mark.kind == Kind::Begin) ++open;
    if (mark.kind == Kind::End) --open;
    auto& process_end = process_ends[mark.thread.process];
    process_end = std::max(process_end, mark.time);
    append(json_of(mark));
  }
  for (const auto& [thread, open] : open_spans) {
    for (int i = 0; i < open; ++i)
      append(json_of({Kind::End, thread, process_ends[thread.process]}));
  }
  return json + "\n]}\n";
}

}  // namespace reprise
