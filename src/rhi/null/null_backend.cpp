#include <algorithm>
#include <cmath>

#include "rhi/backend.h"

namespace reprise::rhi {
namespace {

// Its picture is the clear colour alone.
class NullSurface final : public Surface {
 public:
  Status draw(Size /*size*/, const CommandList& list, const Recipes& /*recipes*/,
              Image* read_back) override {
    if (read_back == nullptr) return Status::Ok;
    std::array<std::uint8_t, 4> pixel{};
    std::ranges::transform(list.clear_color(), pixel.begin(), [](float channel) {
      return static_cast<std::uint8_t>(std::lround(std::clamp(channel, 0.0F, 1.0F) * 255));
    });
    for (std::size_t i = 0; i < read_back->rgba.size(); ++i) read_back->rgba[i] = pixel[i % 4];
    return Status::Ok;
  }
  Status present() override { return Status::Ok; }
};

class NullBackend final : public Backend {
 public:
  bool lost() const override { return false; }
  int samples() const override { return 1; }

  void begin_changes() override {}
  Built build(const BufferDesc& /*desc*/) override { return std::make_unique<GpuObject>(); }
  Built build(const TextureDesc& /*desc*/) override { return std::make_unique<GpuObject>(); }
  Built build(const PipelineDesc& /*desc*/) override { return std::make_unique<GpuObject>(); }
  void end_changes(std::span<const Draw> /*cold*/, const CommandList& /*list*/,
                   const Recipes& /*recipes*/) override {}
  void trim() override {}

  Result<std::unique_ptr<Surface>> create_surface(void* /*native_window*/, Size /*size*/) override {
    return std::make_unique<NullSurface>();
  }
};

}  // namespace

std::unique_ptr<Backend> create_null_backend() { return std::make_unique<NullBackend>(); }

}  // namespace reprise::rhi
