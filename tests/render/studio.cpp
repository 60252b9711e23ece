#include "render/studio.h"

#include <algorithm>
#include <filesystem>
#include <stdexcept>
#include <utility>

#include "gpu/platforms.h"
#include "scene/frame_access.h"
#include "scene/load_model.h"
#include "support/paths.h"

#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

namespace reprise::test {
namespace {

template <class T>
T value_of(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  return std::move(*result);
}

void check(rhi::Status status) {
  if (status != rhi::Status::Ok) throw std::runtime_error("the GPU was lost");
}

}  // namespace

Studio::Studio(GpuBackend backend, int msaa, std::shared_ptr<rhi::Platform> platform)
    : Studio(GpuSettings{backend, msaa}, std::move(platform)) {}

Studio::Studio(const GpuSettings& settings, std::shared_ptr<rhi::Platform> platform,
               std::shared_ptr<GameRenderer> hooks)
    : renderer_(settings, hooks != nullptr) {
  if (!platform && settings.backend != GpuBackend::Null) platform = make_headless_gpu_platform();
  const Log log([this](LogLevel level, const std::string& line) {
    if (level != LogLevel::Info) complaints_ += line + "\n";
  });
  device_ = value_of(rhi::create_device({.settings = settings,
                                         .platform = std::move(platform),
                                         .game_renderer = std::move(hooks),
                                         .log = log}));
}

Studio::~Studio() {
  if (surface_) device_->destroy_surface(surface_);
}

const rhi::CommandList& Studio::record(Scene& scene, Size size) {
  capture(scene, size, snapshot_);
  snapshot_.render_scale = render_scale;
  list_.set_view(view);
  recorded = renderer_.record(snapshot_, list_, use);
  check(device_->prepare(list_));
  release(snapshot_);
  return list_;
}

void Studio::drop_context() {
  device_->destroy_surface(std::exchange(surface_, {}));
  device_->trim();
}

const Image& Studio::draw(Scene& scene, Size size) {
  draw_without_presenting(scene, size);
  check(device_->present(surface_));
  return image_;
}

const Image& Studio::draw_without_presenting(Scene& scene, Size size) {
  record(scene, size);
  if (!surface_) surface_ = value_of(device_->create_surface(nullptr, size));
  check(device_->draw(surface_, size, list_, &image_));
  if (!complaints_.empty()) throw std::runtime_error(complaints_);
  return image_;
}

std::shared_ptr<const Model> load(const std::string& path) {
  const std::filesystem::path file = std::filesystem::absolute(path);
  return value_of(load_model(*value_of(folder_mount(file.parent_path())), file.filename(), {}));
}

std::shared_ptr<const Model> make_square(const Material& material, const Image* texture) {
  const Vec3 positions[] = {{-1, 1, 0}, {-1, -1, 0}, {1, 1, 0}, {1, -1, 0}};
  const Vec3 normals[] = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}};
  const Vec2 uvs[] = {{0, 0}, {0, 1}, {1, 0}, {1, 1}};
  const std::uint32_t indices[] = {0, 1, 2, 2, 1, 3};
  return value_of(make_model({.positions = positions,
                              .normals = normals,
                              .uvs = uvs,
                              .indices = indices,
                              .material_name = "paint",
                              .material = material,
                              .texture = texture,
                              .smooth_texture = false}));
}

std::shared_ptr<const Model> make_cube(const Material& material) {
  const Vec3 positions[] = {{-1, -1, -1}, {1, -1, -1}, {-1, 1, -1}, {1, 1, -1},
                            {-1, -1, 1},  {1, -1, 1},  {-1, 1, 1},  {1, 1, 1}};
  const std::uint32_t indices[] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                   2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
  return value_of(make_model({.positions = positions,
                              .indices = indices,
                              .material_name = "paint",
                              .material = material}));
}

std::vector<std::string> shared_models() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(shared_path("assets/models"))) {
    if (entry.is_directory()) names.push_back(entry.path().filename());
  }
  std::sort(names.begin(), names.end());
  return names;
}

std::string shared_model_path(const std::string& name) {
  std::string text_file;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(shared_path("assets/models/" + name))) {
    if (entry.path().extension() == ".glb") return entry.path();
    if (entry.path().extension() == ".gltf") text_file = std::max(text_file, entry.path().string());
  }
  return text_file;
}

Node show_model(Scene& scene, const std::string& path) {
  const auto model = load(path);
  const Node copy = scene.spawn(model);
  if (!model->animations().empty() && scene.play(copy, model->animations().front()))
    advance(scene, 0.5F);
  return copy;
}

Node show_shared_model(Scene& scene, const std::string& name) {
  return show_model(scene, shared_model_path(name));
}

void write_png(const Image& image, const std::string& path) {
  const auto [width, height] = image.size;
  if (stbi_write_png(path.c_str(), width, height, 4, image.rgba.data(), 0) == 0) {
    throw std::runtime_error(path + ": cannot write it");
  }
}

}  // namespace reprise::test
