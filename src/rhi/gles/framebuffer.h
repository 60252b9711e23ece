#pragma once

#include <GLES3/gl3.h>

#include <memory>

#include "rhi/backend.h"
#include "rhi/command_list.h"

namespace reprise::rhi::gles {

// Of the current context.
Capabilities find_capabilities(int major_version);

// What a pass to textures draws to. It goes before its textures.
class Framebuffer final : public GpuObject {
 public:
  static Result<std::unique_ptr<Framebuffer>> make(const Attachments& attachments);
  explicit Framebuffer(const Attachments& attachments) : attachments_(attachments) {}
  ~Framebuffer() override;
  Framebuffer(const Framebuffer&) = delete;
  Framebuffer& operator=(const Framebuffer&) = delete;

  // Binds it, sets the viewport and loads.
  void begin(const PassDesc& pass) const;
  // Resolves, drops what nobody will read, and makes the mip levels.
  void end(const PassDesc& pass) const;

 private:
  bool attach();

  Attachments attachments_;
  GLuint drawn_ = 0;
  GLuint resolved_ = 0;  // Only where the samples need a copy to be resolved.
  GLuint color_samples_ = 0;
  GLuint scratch_depth_ = 0;
};

}  // namespace reprise::rhi::gles
