#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "rhi/window.h"

namespace reprise {

// Never reused. Zero is no lease.
using LeaseId = std::uint64_t;

// Lends the host's windows to the RHI role, and takes them back within a deadline.
// Thread: the host's side grants, revokes and waits; the RHI role's thread does the rest.
class WindowLeases {
 public:
  // A little under the 400 ms promised, which leaves time to wake up and return.
  static constexpr std::chrono::milliseconds kDeadline{390};

  LeaseId grant(std::shared_ptr<rhi::Window> window);
  // From now on the RHI role begins no new use of the window. Never waits. `until_released` is
  // kept until the window is let go of; nobody waits for a lease that has one.
  void revoke(LeaseId id, std::shared_ptr<void> until_released = nullptr);
  // Waits until the surfaces of revoked windows are gone. False if the deadline passed first.
  bool await_release();

  // Null if revoked. From the first use until release, the window counts as having a surface.
  rhi::Window* begin_use(LeaseId id);
  // Ends what begin_use began, and keeps the surface.
  void end_use();
  bool is_valid(LeaseId id);
  void release(LeaseId id);

  // While one lives, the RHI role's thread is at work that may take any time, and that draws to no
  // window; before it draws to one again it looks at the lease. So nobody need wait for it.
  class UnboundedWork {
   public:
    // A host waits for `grace` all the same, since such work is nearly always short.
    explicit UnboundedWork(WindowLeases& leases,
                           std::chrono::milliseconds grace = std::chrono::milliseconds(10));
    ~UnboundedWork();
    UnboundedWork(const UnboundedWork&) = delete;
    UnboundedWork& operator=(const UnboundedWork&) = delete;

   private:
    WindowLeases& leases_;
    std::optional<std::chrono::steady_clock::time_point> outer_;
  };

 private:
  using Time = std::chrono::steady_clock::time_point;
  struct Lease {
    LeaseId id;
    std::shared_ptr<rhi::Window> window;
    bool has_surface = false;
    std::optional<Time> revoked;
    std::shared_ptr<void> until_released;
  };

  Lease* find(LeaseId id);
  void drop(LeaseId id, std::unique_lock<std::mutex>& lock);
  std::optional<Time> deadline() const;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Lease> leases_;
  LeaseId last_id_ = 0;
  LeaseId in_use_ = 0;
  std::optional<Time> grace_ends_;
};

}  // namespace reprise
