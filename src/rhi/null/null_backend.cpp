#include <algorithm>
#include <cmath>

#include "rhi/backend.h"
#include "rhi/work.h"

namespace reprise::rhi {
namespace {

// Its picture is the clear colour alone.
class NullSurface final : public Surface {
 public:
  Status draw(Size /*size*/, const Work& work, Image* read_back) override {
    if (read_back == nullptr) return Status::Ok;
    std::array<std::uint8_t, 4> pixel{};
    std::ranges::transform(work.list.clear_color(), pixel.begin(), [](float channel) {
      return static_cast<std::uint8_t>(std::lround(std::clamp(channel, 0.0F, 1.0F) * 255));
    });
    for (std::size_t i = 0; i < read_back->rgba.size(); ++i) read_back->rgba[i] = pixel[i % 4];
    return Status::Ok;
  }
  Status present(PresentTime /*earliest*/) override { return Status::Ok; }
};

class NullBackend final : public Backend {
 public:
  bool lost() const override { return false; }
  int samples() const override { return 1; }

  Capabilities capabilities() const override {
    Capabilities offered{.gpu = "null",
                         .max_texture_size = 16384,
                         .max_cube_size = 16384,
                         .has_etc2 = true,
                         .has_astc = true};
    offered.sample_counts.fill(1);
    return offered;
  }

  Built build(const BufferDesc& /*desc*/) override { return std::make_unique<GpuObject>(); }
  Built build(const TextureShape& /*shape*/) override { return std::make_unique<GpuObject>(); }
  Built build(const PipelineDesc& /*desc*/, const PassLayout& /*layout*/) override {
    return std::make_unique<GpuObject>();
  }
  Built build(const Attachments& /*attachments*/) override { return std::make_unique<GpuObject>(); }
  Result<> write(const GpuObject& /*texture*/, const TextureRows& /*rows*/) override { return {}; }
  void retire(std::unique_ptr<GpuObject> /*object*/) override {}
  void warm(const Work& /*cold*/) override {}
  void flush() override {}
  void trim() override {}

  Result<std::unique_ptr<Surface>> create_surface(void* /*native_window*/, Size /*size*/) override {
    return std::make_unique<NullSurface>();
  }
};

}  // namespace

std::unique_ptr<Backend> create_null_backend() { return std::make_unique<NullBackend>(); }

}  // namespace reprise::rhi
