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
class LeaseDesk {
 public:
  // A little under the 400 ms promised, which leaves time to wake up and return.
  static constexpr std::chrono::milliseconds kDeadline{390};

  LeaseId grant(std::shared_ptr<rhi::Window> window);
  // From now on the RHI role begins no new use of the window. Never waits.
  void revoke(LeaseId id);
  // Waits until the surfaces of revoked windows are gone. False if the deadline passed first.
  bool await_release();

  // Null if revoked. From the first take until give_back, the window counts as having a surface.
  rhi::Window* take(LeaseId id);
  // Ends what take began, and keeps the surface.
  void put_down();
  bool is_valid(LeaseId id);
  void give_back(LeaseId id);

  // While one lives, the RHI role's thread is at work that may take any time, and that touches no
  // window; before it touches one again it looks at the lease. So nobody need wait for it.
  class Away {
   public:
    // A host waits this long all the same, since such work is nearly always short.
    Away(LeaseDesk& desk, std::chrono::milliseconds grace);
    ~Away();
    Away(const Away&) = delete;
    Away& operator=(const Away&) = delete;

   private:
    LeaseDesk& desk_;
    std::optional<std::chrono::steady_clock::time_point> outer_;
  };

 private:
  using Time = std::chrono::steady_clock::time_point;
  struct Lease {
    LeaseId id;
    std::shared_ptr<rhi::Window> window;
    bool taken = false;
    std::optional<Time> revoked;
  };

  Lease* find(LeaseId id);
  void drop(LeaseId id, std::unique_lock<std::mutex>& lock);
  std::optional<Time> deadline() const;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Lease> leases_;
  LeaseId last_id_ = 0;
  LeaseId in_hand_ = 0;
  std::optional<Time> away_grace_ends_;
};

}  // namespace reprise
