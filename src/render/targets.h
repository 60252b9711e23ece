#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "rhi/command_list.h"

namespace reprise::render {

// The textures that passes draw to. Their contents last for one list, so all views share them.
// Thread: the Render role.
class Targets {
 public:
  // `handles` is the pool of all of the device's textures.
  explicit Targets(rhi::HandlePool<rhi::TextureTag>& handles) : handles_(handles) {}

  // One that no other call has given for this list.
  rhi::TextureHandle take(Size size, rhi::PixelFormat format, int levels, rhi::CommandList& list);
  // Unless this list takes one of that format, the view keeps those that it has.
  void keep(rhi::PixelFormat format, const rhi::CommandList& list);
  // After the list's last `take`. Destroys those that no view has used in its last list.
  // A list that comes `once` is not its view's last.
  void end_list(rhi::CommandList& list, bool once);
  // The targets of those views go with the next list.
  void forget(const std::function<bool(std::uint32_t view)>& is_gone);
  bool has_orphans() const;

 private:
  struct Target {
    Size size;
    rhi::PixelFormat format;
    int levels;
    rhi::TextureHandle handle;
    bool taken = false;
    std::vector<std::uint32_t> views;
  };

  rhi::HandlePool<rhi::TextureTag>& handles_;
  std::vector<Target> targets_;
};

}  // namespace reprise::render
