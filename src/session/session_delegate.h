#pragma once

#include <cstdint>

#include "lifecycle/event.h"
#include "reprise/result.h"
#include "reprise/settings.h"

namespace reprise {

// What a session asks of its owner. Thread: any.
class SessionDelegate {
 public:
  virtual void settings_read(const Settings& settings) = 0;
  virtual void started() noexcept = 0;
  // Every role has got past what it was given before Session::pass_on.
  virtual void reached(lifecycle::State state, std::uint64_t ticket) noexcept = 0;
  virtual void request_vsync() noexcept = 0;
  virtual bool may_capture() const noexcept = 0;
  // Both tell the host. After `fail` the owner also stops the session.
  virtual void report(const Error& error) noexcept = 0;
  virtual void fail(const Error& error) noexcept = 0;

 protected:
  ~SessionDelegate() = default;
};

}  // namespace reprise
